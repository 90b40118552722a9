#include "core/exec/device.h"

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
  location.name = variable.name;
  location.is_array = !variable.type || variable.type->kind == DataType::Kind::Array;
  location.element = variable.type && location.is_array ? variable.type->element : variable.type;
  return location;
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
    return {Space::Constant,
            "the kernel's parameters",
            nullptr,
            true,
            static_cast<std::int64_t>(pointer - ptx::region_base(region)),
            plan.launch.parameters.size()};
  if (region == ptx::Region::Shared) {
    const std::uint64_t index = ptx::shared_array_of(pointer);
    if (index >= plan.shared.size()) return {.space = Space::Shared};
    const SharedArray& array = plan.shared[index];
    const auto offset =
        static_cast<std::int64_t>(static_cast<std::uint32_t>(pointer) - ptx::shared_pointer(index));
    return {Space::Shared, array.name, array.element, array.is_array, offset, array.bytes};
  }
  const Allocation* origin = memory.origin_of(pointer);
  if (origin == nullptr) return {};
  return {origin->space,
          origin->name,
          origin->element,
          true,
          static_cast<std::int64_t>(pointer - origin->pointer),
          origin->freed ? 0 : origin->bytes};
}

}  // namespace warpwalk
