// The instructions on mbarriers, and the fences that go with them.
#include <fmt/core.h>

#include "core/exec/addressing.h"
#include "core/exec/mbarrier.h"

namespace warpwalk {
namespace {

using ptx::Async;
using ptx::Kind;
using Deed = BarrierEvent::Kind;

enum ArrivalMode : std::uint8_t { kAnnounces = 1, kDrops = 2 };

// One lane's use of an mbarrier. It converts to false if the pointer is at fault.
class BarrierUse {
 public:
  BarrierUse(Context& context, const Step& step, unsigned lane, Address pointer, bool sets_up = false)
      : context_(context), step_(step), lane_(lane), pointer_(pointer) {
    const Stretch stretch = find_stretch(context, pointer, AccessKind::Store);
    const std::uint64_t offset = pointer - stretch.pointer;
    if (offset >= stretch.bytes || offset + sizeof state > stretch.bytes ||
        (stretch.physical + offset) % sizeof state != 0) {
      report_bad_access(context, step, lane, pointer, {AccessKind::Atomic, sizeof state});
      return;
    }
    if (stretch.space != Space::Shared) {
      fail("is not in shared memory");
      return;
    }
    owner_ = stretch.owner != nullptr ? stretch.owner : context.block;
    offset_ = stretch.physical + offset;
    pointer_ = ptx::region_base(ptx::Region::Shared) +
               context.plan.shared[ptx::shared_array_of(pointer)].pointer + offset;
    state = mbarrier_at(*owner_, offset_);
    if (!sets_up && state.expected == 0 && state.phase == 0)
      fail("has not been set up");
    else
      data_ = stretch.data + offset;
  }
  explicit operator bool() const { return data_ != nullptr; }

  void fail(std::string text) const {
    context_.report(step_, lane_,
                    {.kind = Fault::Kind::BadMbarrier,
                     .value = pointer_,
                     .bytes = sizeof state,
                     .text = std::move(text)});
  }
  void note(Deed deed, bool ends_phase = false) const {
    if (context_.records_accesses)
      context_.barrier_events.push_back({deed, owner_, offset_, pointer_, lane_, ends_phase});
  }
  void save() const {
    std::memcpy(data_, &state, sizeof state);
    ++context_.device.changes;
  }
  // Saves it, after starting the next phase if nothing more is awaited.
  void finish(Deed deed) {
    const bool ends_phase = state.pending == 0 && state.bytes == 0;
    if (ends_phase) {
      state.pending = state.expected;
      ++state.phase;
    }
    save();
    note(deed, ends_phase);
  }
  void arrive(std::uint64_t count) {
    if (count > state.pending)
      return fail(fmt::format("has {} arrivals left in this phase, not {}", +state.pending, count));
    state.pending -= count;
    finish(Deed::Arrival);
  }

  Mbarrier state;

 private:
  Context& context_;
  const Step& step_;
  unsigned lane_;
  Address pointer_;
  const Block* owner_ = nullptr;
  std::uint32_t offset_ = 0;
  std::byte* data_ = nullptr;
};

// Calls `act` with each lane's mbarrier and the operand that follows it, which is 1 if there is none.
template <class Act>
void for_each_use(Context& context, const Step& step, Act act, bool sets_up = false) {
  const ptx::Instruction& instruction = *step.instruction;
  const std::size_t first = instruction.result_count;
  for (const unsigned lane : context.lanes) {
    BarrierUse use(context, step, lane, split_address(context, step, first, lane, instruction.has("shared")),
                   sets_up);
    if (use)
      act(use,
          instruction.operands.size() > first + 2 ? context.value_of(instruction.operands[first + 2], lane)
                                                  : 1,
          lane);
  }
}

void set_up_barrier(Context& context, const Step& step) {
  const auto set_up = [](BarrierUse& use, std::uint64_t count, unsigned /*lane*/) {
    if (count - 1 >= Mbarrier::kMostArrivals) return use.fail(fmt::format("cannot count {} arrivals", count));
    use.state = {.expected = count, .pending = count};
    use.save();
    use.note(Deed::Init);
  };
  for_each_use(context, step, set_up, true);
}

void give_up_barrier(Context& context, const Step& step) {
  for_each_use(context, step, [](BarrierUse& use, std::uint64_t /*operand*/, unsigned /*lane*/) {
    use.state = {};
    use.save();
  });
}

void arrive_at_mbarrier(Context& context, const Step& step) {
  LaneValues tokens{};
  for_each_use(context, step, [&](BarrierUse& use, std::uint64_t operand, unsigned lane) {
    const std::uint64_t count = (step.mode & kAnnounces) != 0 ? 1 : operand;
    tokens[lane] = use.state.phase;
    if ((step.mode & kAnnounces) != 0) use.state.bytes += static_cast<std::int32_t>(operand);
    if ((step.mode & kDrops) != 0) use.state.expected -= std::min<std::uint64_t>(count, use.state.expected);
    use.arrive(count);
  });
  context.write(step.instruction->operands[0], tokens);
}

Handler bind_arrival(Step& step, const Preset& /*preset*/) {
  step.mode = (step.instruction->has("expect_tx") ? kAnnounces : 0) |
              (step.instruction->has("arrive_drop") ? kDrops : 0);
  return arrive_at_mbarrier;
}

template <int sign>
void change_bytes(Context& context, const Step& step) {
  for_each_use(context, step, [](BarrierUse& use, std::uint64_t bytes, unsigned /*lane*/) {
    use.state.bytes += sign * static_cast<std::int64_t>(bytes);
    use.finish(Deed::Delivery);
  });
}

// Without `noinc` the arrival is an extra one, which the count of those pending is first raised for.
void let_copies_arrive(Context& context, const Step& step) {
  const bool counts = step.instruction->has("noinc");
  for_each_use(context, step, [&](BarrierUse& use, std::uint64_t /*operand*/, unsigned /*lane*/) {
    use.arrive(counts ? 1 : 0);
  });
}

// A token is a phase's number, so only its parity matters, as for the other form. A lane at fault goes on.
void test_barrier(Context& context, const Step& step) {
  LaneMask waiting;
  for_each_use(context, step, [&](BarrierUse& use, std::uint64_t phase, unsigned lane) {
    if (use.state.phase % 2 == phase % 2)
      waiting |= LaneMask::only(lane);
    else
      use.note(Deed::Passing);
  });
  context.polls_in_vain = waiting.any();
  context.write_predicate(step.instruction->operands[0], context.lanes - waiting);
}

Handler bind_test(Step& step, const Preset& /*preset*/) {
  step.polls = true;
  return test_barrier;
}

constexpr std::string_view kOnBarriers =
    "shared shared:: cta cluster relaxed acquire release parity expect_tx noComplete";

constexpr Operation kMbarrierOperations[] = {
    {{"mbarrier.init", Kind::Compute, "&u", "b64", kOnBarriers,
      "Sets up an mbarrier in shared memory, for so many arrivals in each phase.", Async::Barrier},
     always<set_up_barrier>,
     kMemoryCost},
    {{"mbarrier.inval", Kind::Compute, "&", "b64", kOnBarriers,
      "Ends an mbarrier's life, so that its memory can be used again.", Async::Barrier},
     always<give_up_barrier>,
     kMemoryCost},
    {{"mbarrier.arrive", Kind::Compute, "W&?u", "b64", kOnBarriers,
      "Counts as arrived at an mbarrier, without waiting. It may also announce bytes to come.",
      Async::Barrier},
     bind_arrival,
     kMemoryCost},
    {{"mbarrier.arrive_drop", Kind::Compute, "W&?u", "b64", kOnBarriers,
      "Arrives at an mbarrier, and leaves it for all later phases.", Async::Barrier},
     bind_arrival,
     kMemoryCost},
    {{"mbarrier.expect_tx", Kind::Compute, "&u", "b64", kOnBarriers,
      "Announces bytes that must be delivered before the mbarrier's phase can end.", Async::Barrier},
     always<change_bytes<1>>,
     kMemoryCost},
    {{"mbarrier.complete_tx", Kind::Compute, "&u", "b64", kOnBarriers,
      "Counts bytes as delivered to an mbarrier.", Async::Barrier},
     always<change_bytes<-1>>,
     kMemoryCost},
    {{"mbarrier.test_wait", Kind::Compute, "p&m", "b64", kOnBarriers,
      "Asks whether a phase of an mbarrier has ended.", Async::Barrier},
     bind_test,
     kMemoryCost},
    {{"mbarrier.try_wait", Kind::Compute, "p&m?m", "b64", kOnBarriers,
      "Waits a little for a phase of an mbarrier to end, and says whether it has.", Async::Barrier},
     bind_test,
     kMemoryCost},
    {{"cp.mbarrier", Kind::Compute, "&", "b64", "async arrive noinc shared shared::cta",
      "Holds an mbarrier's phase open until the thread's asynchronous copies are done.", Async::CopiesArrive},
     always<let_copies_arrive>,
     kMemoryCost},
    {{"fence.proxy", Kind::Compute, "", "", "async global shared::",
      "Lets the asynchronous units see what this thread has written.", Async::ProxyFence},
     always<no_effect>,
     kControlCost},
    {{"fence.mbarrier_init", Kind::Compute, "", "", "release cluster",
      "Lets the cluster's other blocks see that an mbarrier has been set up.", Async::Ordered},
     always<no_effect>,
     kControlCost},
};

}  // namespace

Mbarrier mbarrier_at(const Block& block, std::uint32_t offset) {
  Mbarrier state;
  std::memcpy(static_cast<void*>(&state), block.shared.data() + offset, sizeof state);
  return state;
}

Address split_address(const Context& context, const Step& step, std::size_t first, unsigned lane,
                      bool is_shared) {
  const std::vector<ptx::Operand>& operands = step.instruction->operands;
  const Address address = context.value_of(operands[first], lane) + operands[first + 1].value;
  return is_shared ? static_cast<std::uint32_t>(address) | ptx::region_base(ptx::Region::Shared) : address;
}

void deliver_bytes(Context& context, const Step& step, unsigned lane, Address barrier, std::uint64_t bytes) {
  BarrierUse use(context, step, lane, barrier);
  if (!use) return;
  use.state.bytes -= static_cast<std::int64_t>(bytes);
  use.finish(Deed::Delivery);
}

std::span<const Operation> mbarrier_operations() { return kMbarrierOperations; }

}  // namespace warpwalk
