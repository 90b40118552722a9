#include "app/panels/buffer_data.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/narration/words.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

BufferData describe_buffer(const std::string& name, Space space, Address physical, const DataTypePtr& type,
                           std::uint64_t bytes, std::uint64_t columns) {
  DataTypePtr element = type && type->bytes > 0 && type->bytes <= bytes
                            ? type
                            : scalar_type(bytes % 4 == 0 ? Scalar::U32 : Scalar::U8);
  std::string shape = fmt::format("[{}]", bytes / element->bytes);
  while (element->kind == DataType::Kind::Array && element->element && element->element->bytes > 0) {
    columns = element->bytes / element->element->bytes;
    shape += fmt::format("[{}]", columns);
    element = element->element;
  }
  BufferData data{name, element->name + shape, space, 0, physical, element->bytes, Layout(*element).leaves};
  data.count = bytes / element->bytes * data.leaves.size();
  data.columns = columns * data.leaves.size();
  return data;
}

}  // namespace

Cell BufferData::cell_of(const Frame& frame, std::uint64_t index) const {
  const bool shared = space == Space::Shared;
  return {shared ? Space::Shared : Space::Global, physical + offset_of(index), size_of(scalar_of(index)),
          shared ? frame.slot(frame.selection.seat).block : 0};
}

std::optional<std::uint64_t> BufferData::index_at(Space of_space, Address address) const {
  const std::uint64_t offset = address - physical;
  if ((of_space == Space::Shared) != (space == Space::Shared) ||
      offset >= count / leaves.size() * element_bytes)
    return std::nullopt;
  const auto after = std::ranges::upper_bound(leaves, offset % element_bytes, {}, &Leaf::offset);
  return offset / element_bytes * leaves.size() + std::max<std::ptrdiff_t>(after - leaves.begin(), 1) - 1;
}

std::array<std::byte, 8> BufferData::bytes_of(const Frame& frame, std::uint64_t index) const {
  std::array<std::byte, 8> bytes{};
  const std::span<std::byte> wanted = std::span(bytes).first(size_of(scalar_of(index)));
  if (space != Space::Shared) {
    if (!frame.device.memory.read(frame.device.memory.allocations()[allocation].pointer + offset_of(index),
                                  wanted))
      bytes = {};
  } else if (frame.block) {
    std::memcpy(bytes.data(), &frame.block->shared[physical + offset_of(index)], wanted.size());
  }
  return bytes;
}

double BufferData::number(const Frame& frame, std::uint64_t index) const {
  return read_number(scalar_of(index), bytes_of(frame, index).data());
}

std::string BufferData::text(const Frame& frame, std::uint64_t index, unsigned room) const {
  std::string full = format_number(scalar_of(index), bytes_of(frame, index).data());
  return full.size() <= room ? full : short_number(number(frame, index), room);
}

std::uint8_t BufferData::touches(const Frame& frame, std::uint64_t index) const {
  if (space == Space::Shared) return 0;
  const Touches& touched = frame.recent.touches[allocation];
  return (*touched.parts)[offset_of(index) / touched.part_bytes];
}

std::vector<BufferData> buffers_of(const Loaded& loaded) {
  std::vector<BufferData> all;
  for (const Buffer& buffer : loaded.buffers) {
    const Allocation* allocation = loaded.memory.origin_of(buffer.pointer);
    if (allocation == nullptr || allocation->freed || allocation->pointer != buffer.pointer ||
        buffer.bytes() == 0)
      continue;
    all.push_back(describe_buffer(buffer.name, buffer.space, allocation->physical, buffer.element,
                                  buffer.bytes(), buffer.columns));
    all.back().allocation = ptx::allocation_of(buffer.pointer);
  }
  for (const SharedArray& array : loaded.plan->shared)
    if (array.bytes > 0)
      all.push_back(describe_buffer(array.name, Space::Shared, array.offset, array.element, array.bytes, 0));
  std::erase_if(all, [](const BufferData& data) { return data.count == 0; });
  return all;
}

}  // namespace warpwalk
