// The issue loop, jumps and exits. Calls are in calls.cpp, barriers and exchanges in synchronisation.cpp.
#include "core/exec/executor.h"

#include <utility>

#include "core/exec/paths.h"
#include "core/rules/banks.h"

namespace warpwalk {
namespace {

using ptx::Kind;

constexpr std::uint64_t kLoopsBetweenSnapshots = 256;
// An mbarrier mostly waits for other warps, so lanes at a join stay there for this long, and the warp whole.
constexpr std::uint32_t kPatientPolls = 64;

constexpr bool moves_paths(Kind kind) {
  return kind >= Kind::Exchange && kind != Kind::Fence && kind != Kind::Library;
}

void add_costs(Access& access, const Preset& preset) {
  const Footprint& footprint = access.footprint;
  if (access.space == Space::Shared) {
    access.passes = bank_passes(footprint, preset.banks, access.kind);
    return;
  }
  access.bytes_wanted = distinct_bytes(footprint);
  if (access.space == Space::Constant) {  // Its cache serves one word at a time, to every lane that wants it.
    touched_segments(footprint, footprint.bytes, access.transactions);
    access.passes = access.transactions.size();
  } else if (access.space == Space::Texture) {
    const CacheSpec& cache = preset.memory.texture.bytes != 0 ? preset.memory.texture : preset.memory.l1;
    touched_segments(footprint, cache.sector_bytes, access.transactions);
  } else {
    coalesce(footprint, preset.coalescing, access.kind, access.transactions);
    if (access.kind == AccessKind::Atomic) access.passes = longest_queue(footprint, footprint.active);
  }
}

}  // namespace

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

inline void Executor::enter_current_path() {
  if (!context_.warp->finished())
    context_.enter(*context_.block, context_.warp_index, context_.warp->path().frame);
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
    if (moves_paths(step.kind)) return control(step);
    step.run(context_, step);
    if (step.polls) note_poll(step);
  }
  if (++path.pc != path.join) return;
  reach_join(warp);
  enter_current_path();
}

void Executor::describe_async_work() {
  issue_.barrier_events = context_.barrier_events;
  issue_.copied = context_.copied;
  issue_.factors = context_.factors;
  issue_.polls_in_vain = context_.polls_in_vain;
}

void Executor::forget_async_work() {
  context_.barrier_events.clear();
  context_.copied.clear();
  context_.factors.clear();
  context_.polls_in_vain = false;
  describe_async_work();
}

Issue& Executor::execute(Block& block, std::uint32_t warp, Cycle now) {
  for (Observer* observer : context_.audience.before_issues) observer->before_issue(block, warp);
  const Path& path = block.warps[warp].path();
  context_.enter(block, warp, path.frame);
  context_.now = now;
  context_.access_count = 0;
  if (issue_.instruction != nullptr && issue_.instruction->semantics.async != ptx::Async::None)
    forget_async_work();
  released_ = false;
  issue_.block = &block;
  issue_.warp = warp;
  issue_.pc = path.pc;
  issue_.instruction = steps_[path.pc].instruction;
  issue_.frame = path.frame;
  issue_.active = path.lanes;
  issue_.members = issue_.synchronised = {};
  issue_.source_lanes = {};
  issue_next();
  ++context_.device.instructions;
  if (issue_.instruction->semantics.async != ptx::Async::None) describe_async_work();
  issue_.accesses = std::span(context_.accesses).first(context_.access_count);
  if (recording_ == Recording::Costs)
    for (unsigned at = 0; at < context_.access_count; ++at)
      add_costs(context_.accesses[at], context_.plan.preset());
  return issue_;
}

void Executor::announce() {
  for (Observer* observer : context_.audience.of_issues) observer->on_issue(issue_);
  if (released_)
    for (Observer* observer : context_.audience.all)
      observer->on_barrier_release(context_.now, *context_.block);
}

// Runs the current path for as long as it stays whole and nobody would hear. It stops short of the path's
// join, of a snapshot and of the last instruction before `end`, so that one is always left for the usual way.
void Executor::run_unheard(std::uint64_t end, Notice heard) {
  Warp& warp = *context_.warp;
  Path& path = warp.paths[warp.current];
  const LaneMask all = path.lanes;
  const ptx::Pc join = path.join;
  ptx::Pc pc = path.pc;
  std::uint64_t clock = context_.device.instructions;
  for (; clock + 1 < end && steps_[pc].notice < heard; ++clock) {
    const Step& step = steps_[pc];
    LaneMask lanes = all;
    if (step.guarded)
      lanes.bits &= *context_.row<std::uint64_t>(step.guard) ^ (step.guard_negated ? ~0ULL : 0);
    if (step.kind != Kind::Branch || lanes.none()) {
      if (pc + 1 == join) break;
      context_.lanes = lanes;
      context_.now = clock;
      if (lanes.any()) step.run(context_, step);
      ++pc;
      continue;
    }
    if (lanes != all || step.target == join) break;
    if (step.target <= pc) {
      Progress& progress = warp.progress;
      if (progress.polled != 0 || (progress.loops + 1) % kLoopsBetweenSnapshots == 0) break;
      ++progress.loops;
      progress.last_loop = pc;
    }
    pc = step.target;
  }
  path.pc = pc;
  context_.device.instructions = clock;
}

void Executor::run(Block& block, std::uint32_t warp, std::uint64_t most) {
  const Warp& state = block.warps[warp];
  std::uint64_t& clock = context_.device.instructions;  // With no cycles, time is counted in instructions.
  const std::uint64_t end = clock + most;
  spinning_ = false;
  if (state.can_issue()) context_.enter(block, warp, state.path().frame);
  if (!context_.audience.of_issues.empty()) {
    while (state.can_issue() && !spinning_ && clock < end) {
      if (recording_ == Recording::AccessesAlone) run_unheard(end, Notice::OfAccesses);
      execute(block, warp, clock);
      announce();
    }
    return;
  }
  // Nobody hears of issues, so none is described.
  for (released_ = false; state.can_issue() && !spinning_ && clock < end; ++clock) {
    run_unheard(end, Notice::Always);
    context_.now = clock;
    issue_next();
    if (!released_) continue;
    announce();
    released_ = false;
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
  enter_current_path();
}

void Executor::branch(const Step& step) {
  Warp& warp = *context_.warp;
  Path& path = warp.paths[warp.current];
  const bool loops = step.instruction->target <= path.pc;
  if (loops) warp.progress.last_loop = path.pc;
  if (context_.lanes != path.lanes) {
    diverge(warp, *step.instruction, context_.lanes);
  } else {
    path.pc = step.instruction->target;
    if (path.pc == path.join) reach_join(warp);
  }
  if (loops) watch_progress();
}

void Executor::note_poll(const Step& step) {
  LaneValues values;
  context_.read(step.instruction->operands[0], values);
  Progress& progress = context_.warp->progress;
  Digest digest;
  digest.add(progress.polled);
  for (const unsigned lane : context_.lanes) digest.add(values[lane]);
  progress.polled = digest.value();
  progress.loops_at_poll = progress.loops;
  progress.last_poll = context_.warp->path().pc;
  progress.polls_in_cluster = step.instruction->semantics.async != ptx::Async::None;
  progress.vain_polls = progress.polls_in_cluster && context_.polls_in_vain ? progress.vain_polls + 1 : 0;
}

// A loop that polls the same values twice is spinning, so others get a turn. A warp whose whole state comes
// round again while nothing else has changed will never get further by itself.
void Executor::watch_progress() {
  Warp& warp = *context_.warp;
  Progress& progress = warp.progress;
  if (progress.polled != 0) {
    spinning_ = progress.polled == progress.polled_before;
    progress.polled_before = std::exchange(progress.polled, 0);
    if (spinning_ && independent_threads_)
      progress.yielded |= yield(warp, progress.vain_polls == 0 || progress.vain_polls > kPatientPolls);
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
  } else if (std::has_single_bit(progress.loops)) {
    // Ever longer gaps, so that a cycle of any length is found.
    progress.snapshot = digest.value();
    progress.yielded = false;
  }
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
