#include "core/exec/location.h"

#include <fmt/core.h>

#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

Location local_location(const Plan& plan, Address pointer) {
  const std::vector<ptx::LocalArray>& arrays = plan.program().local_arrays;
  const std::vector<SourceVariable>& variables = plan.launch.kernel->compiled->variables;
  const std::uint64_t index = ptx::local_array_of(pointer);
  Location location{.space = Space::Local, .offset = ptx::stack_offset_of(pointer)};
  if (index >= arrays.size()) return location;
  location.name = "local array";
  location.offset -= ptx::local_array_start(pointer);
  location.bytes = arrays[index].bytes;
  if (arrays[index].variable >= variables.size()) return location;
  const SourceVariable& variable = variables[arrays[index].variable];
  const DeclaredArray declared = declared_as(variable.name, variable.type);
  return {Space::Local, declared.name, declared.element, declared.is_array, location.offset, location.bytes};
}

}  // namespace

std::string Location::text() const {
  if (!element)
    return offset == 0 && !is_array
               ? name
               : fmt::format("{} {} {} bytes", name, offset < 0 ? '-' : '+', std::abs(offset));
  const std::string path = path_to(*element, offset);
  return name + (!is_array && path.starts_with("[0]") ? path.substr(3) : path);
}

Location locate(const Plan& plan, const DeviceMemory& memory, Address pointer) {
  const ptx::Region region = ptx::region_of(pointer);
  if (region == ptx::Region::Local) return local_location(plan, pointer);
  if (region == ptx::Region::Parameters)
    return {.space = Space::Constant,
            .name = "the kernel's parameters",
            .offset = static_cast<std::int64_t>(pointer - ptx::region_base(region)),
            .bytes = plan.launch.parameters.size()};
  if (region == ptx::Region::Shared) {
    const std::uint64_t index = ptx::shared_array_of(pointer);
    if (index >= plan.shared.size()) return {.space = Space::Shared};
    const SharedArray& array = plan.shared[index];
    const auto offset = static_cast<std::int64_t>(static_cast<std::uint32_t>(pointer) - array.pointer);
    return {Space::Shared, array.name, array.element, array.is_array, offset, array.bytes};
  }
  const Allocation* origin = memory.origin_of(pointer);
  if (origin == nullptr) return {};
  return {.space = origin->space,
          .name = origin->name,
          .element = origin->element,
          .offset = static_cast<std::int64_t>(pointer - origin->pointer),
          .bytes = origin->freed ? 0 : origin->bytes};
}

std::string position_text(Dim3 size, std::uint64_t index) {
  const Dim3 at = size.position_of(index);
  if (size.z > 1) return fmt::format("({}, {}, {})", at.x, at.y, at.z);
  return size.y > 1 ? fmt::format("({}, {})", at.x, at.y) : std::to_string(at.x);
}

std::string thread_name(const Plan& plan, std::uint64_t block, std::uint32_t warp, std::uint32_t lane) {
  return fmt::format("thread {} of block {}",
                     position_text(plan.launch.size_of_block_at(plan.launch.grid.position_of(block)),
                                   std::uint64_t{warp} * plan.warp_width + lane),
                     position_text(plan.launch.grid, block));
}

}  // namespace warpwalk
