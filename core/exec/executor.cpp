// The issue loop, jumps and calls. Barriers and exchanges are in synchronisation.cpp.
#include "core/exec/executor.h"

#include <algorithm>
#include <utility>

#include "core/exec/paths.h"
#include "core/ptx/address_map.h"
#include "core/rules/banks.h"

namespace warpwalk {
namespace {

using ptx::Kind;

constexpr std::uint32_t kDeepestCall = 1024;
constexpr std::uint64_t kLoopsBetweenSnapshots = 256;

void trap(Context& context, const Step& step) {
  for (const unsigned lane : context.lanes) context.report(step, lane, {.kind = Fault::Kind::Trap});
}

constexpr std::string_view kBarrierModifiers = "cta sync aligned";

// clang-format off
constexpr Operation kControlOperations[] = {
    {{"bra", Kind::Branch, "l", "", "uni", "Jumps. If only some lanes jump, the warp runs the two sides one after the other."}, nullptr, kControlCost},
    {{"call", Kind::Call, "", "", "uni", "Calls a function."}, nullptr, kControlCost},
    {{"ret", Kind::Return, "", "", "uni", "Returns from a function, or ends the thread."}, nullptr, kControlCost},
    {{"exit", Kind::Exit, "", "", "", "Ends the thread."}, nullptr, kControlCost},
    {{"trap", Kind::Exit, "", "", "", "Ends the thread with an error."}, always<trap>, kControlCost},
    {{"bar", Kind::Barrier, "u?u", "", kBarrierModifiers, "Waits until every thread of the block has arrived."}, nullptr, kControlCost},
    {{"barrier", Kind::Barrier, "u?u", "", kBarrierModifiers, "Waits until every thread of the block has arrived."}, nullptr, kControlCost},
    {{"bar.arrive", Kind::Barrier, "uu", "", kBarrierModifiers, "Counts as arrived at a barrier, without waiting."}, nullptr, kControlCost},
    {{"barrier.arrive", Kind::Barrier, "uu", "", kBarrierModifiers, "Counts as arrived at a barrier, without waiting."}, nullptr, kControlCost},
    {{"bar.red", Kind::Barrier, "duq", "u32 pred", "cta aligned popc and or", "Waits for the block, and gathers a yes or a no from each thread."}, nullptr, kControlCost},
    {{"barrier.red", Kind::Barrier, "duq", "u32 pred", "cta aligned popc and or", "Waits for the block, and gathers a yes or a no from each thread."}, nullptr, kControlCost},
};
// clang-format on

}  // namespace

std::span<const Operation> control_operations() { return kControlOperations; }

bool is_stuck(const Block& block, const Device& device) {
  return std::ranges::all_of(block.warps, [&](const Warp& warp) {
    return !warp.can_issue() || warp.progress.stuck_at == device.changes;
  });
}

Executor::Executor(const Plan& plan, Device& device, const Audience& audience, Recording recording,
                   Journal* journal)
    : context_{plan,
               device,
               audience,
               plan.warp_width,
               row_lanes(plan.warp_width),
               recording != Recording::Nothing,
               journal},
      steps_(plan.launch.kernel->steps->at.data()),
      recording_(recording),
      independent_threads_(plan.preset().multiprocessor.independent_thread_scheduling) {
  for (unsigned bank = 0; bank < ptx::kRegisterBanks; ++bank)  // Decoding refuses a literal as a result.
    context_.banks[ptx::kRegisterBanks + bank] = reinterpret_cast<std::byte*>(
        const_cast<std::uint64_t*>(plan.launch.kernel->steps->literal_rows[bank].data()));
}

inline void Executor::issue_next() {
  Warp& warp = *context_.warp;
  Path& path = warp.paths[warp.current];
  const Step& step = steps_[path.pc];
  context_.lanes = path.lanes;
  if (step.guarded)
    context_.lanes.bits &= *context_.row<std::uint64_t>(step.guard) ^ (step.guard_negated ? ~0ULL : 0);
  issue_.enabled = context_.lanes;
  if (context_.lanes.any()) {
    if (step.kind >= Kind::Exchange && step.kind != Kind::Fence && step.kind != Kind::Library)
      return control(step);
    step.run(context_, step);
    if (step.polls) note_poll(step);
  }
  if (++path.pc != path.join) return;
  settle(warp);
  if (!warp.finished()) context_.enter(*context_.block, context_.warp_index, warp.path().frame);
}

Issue& Executor::execute(Block& block, std::uint32_t warp, Cycle now) {
  for (Observer* observer : context_.audience.before_issues) observer->before_issue(block, warp);
  const Path& path = block.warps[warp].path();
  context_.enter(block, warp, path.frame);
  context_.now = now;
  context_.access_count = 0;
  released_ = 0;
  issue_.block = &block;
  issue_.warp = warp;
  issue_.pc = path.pc;
  issue_.instruction = steps_[path.pc].instruction;
  issue_.frame = path.frame;
  issue_.active = path.lanes;
  issue_.members = {};
  issue_.source_lanes = {};
  issue_next();
  ++context_.device.instructions;
  issue_.accesses = std::span(context_.accesses).first(context_.access_count);
  if (context_.access_count > 0 && recording_ == Recording::Costs) add_costs();
  return issue_;
}

void Executor::announce() {
  for (Observer* observer : context_.audience.of_issues) observer->on_issue(issue_);
  for (const unsigned barrier : LaneMask{released_})
    for (Observer* observer : context_.audience.all)
      observer->on_barrier_release(context_.now, *context_.block, barrier);
}

std::uint64_t Executor::run(Block& block, std::uint32_t warp, std::uint64_t most) {
  const Warp& state = block.warps[warp];
  std::uint64_t& clock = context_.device.instructions;  // With no cycles, time is counted in instructions.
  const std::uint64_t start = clock;
  spinning_ = false;
  if (!context_.audience.of_issues.empty()) {
    while (state.can_issue() && !spinning_ && clock - start < most) {
      execute(block, warp, clock);
      announce();
    }
    return clock - start;
  }
  if (state.can_issue()) context_.enter(block, warp, state.path().frame);
  for (released_ = 0; state.can_issue() && !spinning_ && clock - start < most; ++clock) {
    context_.now = clock;
    issue_next();
    if (released_ == 0) continue;
    announce();
    released_ = 0;
  }
  return clock - start;
}

void Executor::add_costs() {
  const Preset& preset = context_.plan.preset();
  for (Access& access : std::span(context_.accesses).first(context_.access_count)) {
    const Footprint& footprint = access.footprint;
    if (access.space == Space::Shared) {
      access.passes = bank_passes(footprint, preset.banks, access.kind);
      continue;
    }
    const CacheSpec& texture_cache =
        preset.memory.texture.bytes != 0 ? preset.memory.texture : preset.memory.l1;
    if (access.space == Space::Constant)  // Its cache serves one word at a time, to every lane that wants it.
      touched_segments(footprint, footprint.bytes, access.transactions);
    else if (access.space == Space::Texture)
      touched_segments(footprint, texture_cache.sector_bytes, access.transactions);
    else
      coalesce(footprint, preset.coalescing, access.kind, access.transactions);
    access.bytes_wanted = distinct_bytes(footprint);
    if (access.space == Space::Constant) access.passes = access.transactions.size();
    if (access.kind == AccessKind::Atomic) access.passes = longest_queue(footprint, footprint.active);
  }
}

void Executor::control(const Step& step) {
  switch (step.kind) {
    case Kind::Branch:
      branch(step);
      break;
    case Kind::Call:
      call(step);
      break;
    case Kind::Return:
      return_from_call();
      break;
    case Kind::Barrier:
      arrive_at_barrier(step);
      break;
    case Kind::Exchange:
      arrive_at_exchange(step);
      break;
    default:
      if (step.run != nullptr) step.run(context_, step);
      exit_lanes();
  }
  if (!context_.warp->finished())
    context_.enter(*context_.block, context_.warp_index, context_.warp->path().frame);
}

void Executor::branch(const Step& step) {
  Warp& warp = *context_.warp;
  Path& path = warp.paths[warp.current];
  const bool loops = step.instruction->target <= path.pc;
  if (loops) warp.progress.last_loop = path.pc;
  if (context_.lanes != path.lanes)
    diverge(warp, *step.instruction, context_.lanes);
  else if ((path.pc = step.instruction->target) == path.join)
    settle(warp);
  if (loops) watch_progress();
}

void Executor::note_poll(const Step& step) {
  LaneValues values;
  context_.read(step.instruction->operands[0], values);
  Digest digest;
  digest.add(context_.warp->progress.polled);
  for (const unsigned lane : context_.lanes) digest.add(values[lane]);
  context_.warp->progress.polled = digest.value();
  context_.warp->progress.last_poll = context_.warp->path().pc;
}

// A loop that polls the same values twice is spinning, so others get a turn. A warp whose whole state comes
// round again while nothing else has changed will never get further by itself.
void Executor::watch_progress() {
  Warp& warp = *context_.warp;
  Progress& progress = warp.progress;
  if (progress.polled != 0) {
    spinning_ = progress.polled == progress.polled_before;
    progress.polled_before = std::exchange(progress.polled, 0);
    if (spinning_ && independent_threads_) progress.yielded |= yield(warp);
  }
  if (++progress.loops % kLoopsBetweenSnapshots != 0) return;
  Digest digest;
  digest.add(context_.device.changes);
  add_to(digest, warp);
  if (digest.value() == progress.snapshot) {
    spinning_ = true;
    if (independent_threads_ && !progress.yielded && yield(warp))
      progress = {};
    else
      progress.stuck_at = context_.device.changes;
  } else if (std::has_single_bit(
                 progress.loops)) {  // Ever longer gaps, so that a cycle of any length is found.
    progress.snapshot = digest.value();
    progress.yielded = false;
  }
}

void Executor::copy_slots(std::span<const ptx::Slot> from, std::uint32_t from_frame,
                          std::span<const ptx::Slot> to, std::uint32_t to_frame) {
  std::vector<std::uint32_t>& stack = context_.warp->stack;
  for (std::size_t at = 0; at < std::min(from.size(), to.size()); ++at)
    for (std::size_t byte = 0; byte < std::min(from[at].bytes, to[at].bytes); byte += 4)
      for (const unsigned lane : context_.lanes)
        stack[(to_frame + to[at].offset + byte) / 4 * context_.row_lanes + lane] =
            stack[(from_frame + from[at].offset + byte) / 4 * context_.row_lanes + lane];
}

void Executor::call(const Step& step) {
  const ptx::Program& program = context_.plan.program();
  const ptx::CallSite& site = program.calls[step.instruction->call];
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
  copy_slots(site.arguments, context_.frame.stack, callee->parameters, frame.stack);
  keep_only(warp, context_.lanes);
  enter_function(warp, callee->entry, frame);
}

void Executor::return_from_call() {
  const ptx::Program& program = context_.plan.program();
  const CallFrame& frame = context_.frame;
  const ptx::CallSite& site = program.calls[program.instructions[frame.call].call];
  Warp& warp = *context_.warp;
  copy_slots(program.function_at(warp.path().pc).results, frame.stack, site.results,
             frame.stack - program.functions[site.caller].frame_bytes);
  ++warp.paths[warp.current].pc;
  remove_lanes(warp, context_.lanes, frame.depth);
  settle(warp);
}

void Executor::fail_lanes(const Step& step, Fault::Kind kind) {
  for (const unsigned lane : context_.lanes) context_.report(step, lane, {.kind = kind});
  exit_lanes();
}

void Executor::exit_lanes() {
  Warp& warp = *context_.warp;
  Block& block = *context_.block;
  ++warp.paths[warp.current].pc;
  warp.alive -= context_.lanes;
  block.threads_alive -= context_.lanes.count();
  remove_lanes(warp, context_.lanes, 0);
  // Those who wait for these threads need wait no longer.
  finish_ready_exchanges();
  for (unsigned barrier = 0; barrier < Block::kBarriers; ++barrier)
    if (block.barriers[barrier].arrived > 0) release_barrier_if_full(barrier);
  settle(warp);
}

}  // namespace warpwalk
