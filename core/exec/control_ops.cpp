// Jumps, calls and barriers, as they are written. The executor carries them out itself.
#include "core/exec/context.h"
#include "core/exec/operations.h"

namespace warpwalk {
namespace {

using ptx::Kind;

void trap(Context& context, const Step& step) {
  for (const unsigned lane : context.lanes) context.report(step, lane, {.kind = Fault::Kind::Trap});
}

constexpr std::string_view kBarrierModifiers = "cta sync aligned";

constexpr Operation kControlOperations[] = {
    {{"bra", Kind::Branch, "l", "", "uni",
      "Jumps. If only some lanes jump, the warp runs the two sides one after the other."},
     nullptr,
     kControlCost},
    {{"call", Kind::Call, "", "", "uni", "Calls a function."}, nullptr, kControlCost},
    {{"ret", Kind::Return, "", "", "uni", "Returns from a function, or ends the thread."},
     nullptr,
     kControlCost},
    {{"exit", Kind::Exit, "", "", "", "Ends the thread."}, nullptr, kControlCost},
    {{"trap", Kind::Exit, "", "", "", "Ends the thread with an error."}, always<trap>, kControlCost},
    {{"bar", Kind::Barrier, "u?u", "", kBarrierModifiers,
      "Waits until every thread of the block has arrived."},
     nullptr,
     kControlCost},
    {{"barrier", Kind::Barrier, "u?u", "", kBarrierModifiers,
      "Waits until every thread of the block has arrived."},
     nullptr,
     kControlCost},
    {{"bar.arrive", Kind::Barrier, "uu", "", kBarrierModifiers,
      "Counts as arrived at a barrier, without waiting."},
     nullptr,
     kControlCost},
    {{"barrier.arrive", Kind::Barrier, "uu", "", kBarrierModifiers,
      "Counts as arrived at a barrier, without waiting."},
     nullptr,
     kControlCost},
    {{"bar.red", Kind::Barrier, "due?q", "u32 pred", "cta aligned popc and or",
      "Waits for the block, and gathers a yes or a no from each thread."},
     nullptr,
     kControlCost},
    {{"barrier.red", Kind::Barrier, "due?q", "u32 pred", "cta aligned popc and or",
      "Waits for the block, and gathers a yes or a no from each thread."},
     nullptr,
     kControlCost},
};

}  // namespace

std::span<const Operation> control_operations() { return kControlOperations; }

}  // namespace warpwalk
