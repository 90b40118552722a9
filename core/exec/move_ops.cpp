// Copies between registers, and of pointers between spaces.
#include <algorithm>

#include "core/exec/lanewise.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

using ptx::Bank;
using ptx::Kind;
using std::uint32_t;
using std::uint64_t;

void move_each(Context& context, const Step& step) {
  const std::span<const ptx::Operand> sources = step.instruction->sources();
  std::array<LaneValues, 8> values;
  for (std::size_t at = 0; at < sources.size(); ++at) context.read(sources[at], values[at]);
  for (std::size_t at = 0; at < sources.size(); ++at)
    context.write(step.instruction->operands[at], values[at]);
}

// Every thread starts with a few of these.
void move_position(Context& context, const Step& step) {
  const ptx::Operand& source = step.instruction->operands[1];
  uint32_t* target = context.row<uint32_t>(step.rows[0]);
  if (source.special > ptx::Special::ThreadZ) {
    const auto value = static_cast<uint32_t>(context.value_of(source, 0));
    return context.lanes.for_each([&](unsigned lane) { target[lane] = value; });
  }
  if (context.plan.launch.has_short_blocks())
    return context.lanes.for_each([&](unsigned lane) { target[lane] = context.value_of(source, lane); });
  const auto axis = std::array{&Dim3::x, &Dim3::y, &Dim3::z}[static_cast<unsigned>(source.special)];
  const Dim3* positions = &context.plan.thread_positions[std::size_t{context.warp_index} * context.width];
  context.lanes.for_each([&](unsigned lane) { target[lane] = positions[lane].*axis; });
}

void pack_parts(Context& context, const Step& step) {
  const std::span<const ptx::Operand> sources = step.instruction->sources();
  LaneValues whole{}, part;
  for (std::size_t at = 0; at < sources.size(); ++at) {
    context.read(sources[at], part);
    for (const unsigned lane : context.lanes)
      whole[lane] |= extend(part[lane], step.bytes, false) << 8 * step.bytes * at;
  }
  context.write(step.instruction->operands[0], whole);
}

void unpack_parts(Context& context, const Step& step) {
  const std::span<const ptx::Operand> results = step.instruction->results();
  LaneValues whole, part;
  context.read(step.instruction->sources()[0], whole);
  for (std::size_t at = 0; at < results.size(); ++at) {
    for (const unsigned lane : context.lanes)
      part[lane] = extend(whole[lane] >> 8 * step.bytes * at, step.bytes, false);
    context.write(results[at], part);
  }
}

Handler bind_move(Step& step, const Preset& /*preset*/) {
  const std::span<const ptx::Operand> operands = step.instruction->operands;
  const std::size_t results = step.instruction->result_count, sources = operands.size() - results;
  if (operands.size() == 2 && fills_its_row(operands[0]) && fills_its_row(operands[1]))
    return operands[0].bank == Bank::Wide ? vectorised<cast<uint64_t, uint64_t>>()
                                          : vectorised<cast<uint32_t, uint32_t>>();
  if (operands.size() == 2 && operands[0].bank == Bank::Narrow && operands[1].bank == Bank::Special &&
      operands[1].special <= ptx::Special::GridZ)
    return fastest<move_position>();
  if (results == sources) return move_each;
  step.bytes = ptx::bytes_of(step.instruction->type) / std::max(results, sources);
  if (std::min(results, sources) != 1 || step.bytes == 0) return nullptr;
  return results == 1 ? pack_parts : unpack_parts;
}

// Only shared addresses differ between their own space and the generic one.
template <bool to_shared>
void convert_shared_address(Context& context, const Step& step) {
  LaneValues values;
  context.read(step.instruction->operands[1], values);
  for (unsigned lane = 0; lane < context.row_lanes; ++lane)
    values[lane] =
        static_cast<uint32_t>(values[lane]) | (to_shared ? 0 : ptx::region_base(ptx::Region::Shared));
  context.write(step.instruction->operands[0], values);
}

Handler bind_address_conversion(Step& step, const Preset& preset) {
  if (step.instruction->operands.size() != 2) return nullptr;
  if (!step.instruction->has("shared")) return bind_move(step, preset);
  return step.instruction->has("to") ? convert_shared_address<true> : convert_shared_address<false>;
}

void is_in_space(Context& context, const Step& step) {
  LaneValues values;
  context.read(step.instruction->operands[1], values);
  for (const unsigned lane : context.lanes) {
    const Allocation* origin = context.device.memory.origin_of(values[lane]);
    const ptx::Region region = ptx::region_of(values[lane]);
    const bool is_constant = origin != nullptr && origin->space == Space::Constant;
    values[lane] =
        std::array{region == ptx::Region::Device && !is_constant, region == ptx::Region::Shared,
                   region == ptx::Region::Local, is_constant, region == ptx::Region::Parameters}[step.mode];
  }
  context.write(step.instruction->operands[0], values);
}

Handler bind_space_test(Step& step, const Preset& /*preset*/) {
  const std::initializer_list<std::string_view> spaces = {"global", "shared", "local", "const", "param"};
  step.mode = which_of(*step.instruction, spaces);
  return has_any(*step.instruction, spaces) ? is_in_space : nullptr;
}

void tag_local_array(Context& context, const Step& step) {
  LaneValues values;
  context.read(step.instruction->operands[1], values);
  for (const unsigned lane : context.lanes)
    values[lane] = ptx::local_array_pointer(step.instruction->table_index,
                                            ptx::stack_offset_of(values[lane]) % ptx::kMaxStackBytes);
  context.write(step.instruction->operands[0], values);
}

void report_unset(Context& context, const Step& step) {
  const auto* is_set = context.row<std::uint32_t>(step.rows[0]);
  for (const unsigned lane : context.lanes)
    if (is_set[lane] == 0)
      context.report(step, lane,
                     {.kind = Fault::Kind::UnsetVariable, .value = step.instruction->operands[1].value});
}

constexpr std::string_view kSpaces = "to global shared shared:: local const param";

constexpr Operation kMoveOperations[] = {
    {{"mov", Kind::Compute, "xy", "pred b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 f32 f64", "v2 v4",
      "Copies a value, an index or an address into a register."},
     bind_move,
     kIntCost},
    {{"cvta", Kind::Compute, "xy", "u32 u64", kSpaces,
      "Converts between a pointer into one memory space and a pointer into any."},
     bind_address_conversion,
     kIntCost},
    {{"isspacep", Kind::Compute, "pm", "", kSpaces, "Asks which memory space a pointer points into."},
     bind_space_test,
     kIntCost},
    {{"ww.array", Kind::Compute, "dmmm", "u64", "",
      "Marks where a local array starts, so that its bounds can be checked. Not real PTX."},
     always<tag_local_array>,
     kIntCost},
    {{"ww.unset", Kind::Compute, "uu", "", "",
      "Checks that a variable has been given a value. Not real PTX."},
     always<report_unset>,
     kIntCost},
};

}  // namespace

std::span<const Operation> move_operations() { return kMoveOperations; }

}  // namespace warpwalk
