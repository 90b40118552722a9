#include "core/scene/layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/phrases.h"

namespace warpwalk {
namespace {

void collect_leaves(const DataType& type, std::uint64_t offset, const std::string& path,
                    std::vector<Leaf>& leaves) {
  constexpr std::size_t kMostLeaves = 1 << 20;
  if (leaves.size() > kMostLeaves)
    throw InputError({},
                     fmt::format("a value of more than {} members cannot be filled; give the buffer a `type`",
                                 with_commas(kMostLeaves)));
  if (type.kind == DataType::Kind::Scalar) {
    leaves.push_back({offset, type.scalar, &type, path});
  } else if (type.kind == DataType::Kind::Struct) {
    std::uint64_t covered = 0;
    for (const Member& member : type.members) {
      if (!member.type || member.offset < covered || member.offset + member.type->bytes > type.bytes)
        continue;
      collect_leaves(*member.type, offset + member.offset, path + "." + member.name, leaves);
      covered = member.offset + member.type->bytes;
    }
  } else if (type.kind == DataType::Kind::Array || type.kind == DataType::Kind::Opaque) {
    static const DataTypePtr byte = scalar_type(Scalar::U8);
    const DataType& element = type.element && type.element->bytes > 0 ? *type.element : *byte;
    for (std::uint64_t i = 0; i < type.bytes / element.bytes; ++i)
      collect_leaves(element, offset + i * element.bytes, fmt::format("{}[{}]", path, i), leaves);
  } else if (type.bytes >= 4) {
    leaves.push_back({offset, type.bytes < 8 ? Scalar::U32 : Scalar::U64, &type, path});
  }
}

bool holds_pointer(const DataType& type) {
  if (type.kind == DataType::Kind::Array) return type.element && holds_pointer(*type.element);
  return type.kind == DataType::Kind::Pointer || std::ranges::any_of(type.members, [](const Member& member) {
           return member.type && holds_pointer(*member.type);
         });
}

}  // namespace

DataTypePtr scalar_type(Scalar scalar, std::uint32_t width) {
  const auto one = std::make_shared<DataType>(
      DataType{DataType::Kind::Scalar, std::string(name_of(scalar)), size_of(scalar), scalar});
  return width == 1 ? one : array_of(one, width);
}

bool leads_to_pointers(const DataType& type) {
  return type.kind == DataType::Kind::Pointer && type.element && holds_pointer(*type.element);
}

Layout::Layout(const DataType& type) : bytes(type.bytes) {
  collect_leaves(type, 0, "", leaves);
  const bool alike =
      !leaves.empty() && bytes % size_of(leaves[0].scalar) == 0 &&
      std::ranges::all_of(leaves, [&](const Leaf& leaf) { return leaf.scalar == leaves[0].scalar; });
  if (alike) stored = leaves[0].scalar;
  packed = alike && leaves.size() * size_of(stored) == bytes;
}

}  // namespace warpwalk
