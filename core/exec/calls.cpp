// The part of the executor that calls functions and returns from them.
#include <algorithm>

#include "core/exec/executor.h"
#include "core/exec/paths.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

constexpr std::uint32_t kDeepestCall = 1024;

// Copies arguments or results between two frames, each given by where it starts in the stack.
void copy_slots(const Context& context, std::span<const ptx::Slot> from, std::uint32_t from_frame,
                std::span<const ptx::Slot> to, std::uint32_t to_frame) {
  std::vector<std::uint32_t>& stack = context.warp->stack;
  for (std::size_t at = 0; at < std::min(from.size(), to.size()); ++at)
    for (std::size_t byte = 0; byte < std::min(from[at].bytes, to[at].bytes); byte += 4)
      for (const unsigned lane : context.lanes)
        stack[(to_frame + to[at].offset + byte) / 4 * context.row_lanes + lane] =
            stack[(from_frame + from[at].offset + byte) / 4 * context.row_lanes + lane];
}

}  // namespace

void Executor::call(const Step& step) {
  const ptx::Program& program = context_.plan.program();
  const ptx::CallSite& site = program.calls[step.instruction->table_index];
  Warp& warp = *context_.warp;
  auto callee = program.functions.begin() + site.callee.value_or(0);
  if (!site.callee) {
    // Lanes that point at other functions stay behind, and issue the call again afterwards.
    const std::uint64_t* targets = context_.row<std::uint64_t>(step.rows[0]);
    const Address target = targets[context_.lanes.lowest()];
    LaneMask others;
    for (const unsigned lane : context_.lanes) others.bits |= std::uint64_t{targets[lane] != target} << lane;
    if (others.any()) put_off(warp, others);
    issue_.enabled = context_.lanes -= others;
    callee = std::ranges::find(program.functions.begin() + 1, program.functions.end(), target,
                               &ptx::Function::address);
    if (callee == program.functions.end()) return fail_lanes(step, Fault::Kind::BadCall);
  }

  const ptx::Function& caller = program.functions[site.caller];
  CallFrame frame = context_.frame;
  for (unsigned bank = 0; bank < ptx::kRegisterBanks; ++bank) frame.first_row[bank] += caller.rows[bank];
  frame.stack += caller.frame_bytes;
  frame.call = warp.path().pc;
  if (++frame.depth > kDeepestCall || frame.stack + callee->frame_bytes > ptx::kMaxStackBytes)
    return fail_lanes(step, Fault::Kind::StackOverflow);
  warp.make_room(*callee, frame, context_.row_lanes);
  copy_slots(context_, site.arguments, context_.frame.stack, callee->parameters, frame.stack);
  keep_only(warp, context_.lanes);
  enter_function(warp, callee->entry, frame);
}

void Executor::return_from_call() {
  const ptx::Program& program = context_.plan.program();
  const CallFrame& frame = context_.frame;
  const ptx::CallSite& site = program.calls[program.instructions[frame.call].table_index];
  Warp& warp = *context_.warp;
  copy_slots(context_, program.function_at(warp.path().pc).results, frame.stack, site.results,
             frame.stack - program.functions[site.caller].frame_bytes);
  ++warp.paths[warp.current].pc;
  remove_lanes(warp, context_.lanes, frame.depth);
  settle(warp);
}

}  // namespace warpwalk
