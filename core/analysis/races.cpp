#include "core/analysis/races.h"

#include <algorithm>
#include <utility>

namespace warpwalk {
namespace {

using ptx::Kind;

constexpr std::size_t kMostSites = 0xfffe;  // A Mark has 16 bits for one.

// Whether a loop turns on this load's value almost at once, as in `while (!*flag);`.
bool is_spun_on(const ptx::Program& program, ptx::Pc load) {
  constexpr ptx::Pc kReach = 6;
  for (ptx::Pc pc = load + 1; pc < std::min<std::size_t>(load + 1 + kReach, program.instructions.size());
       ++pc) {
    const ptx::Instruction& next = program.instructions[pc];
    if (next.kind == Kind::Branch && next.target <= load) return true;
    if (next.kind != Kind::Branch && next.kind != Kind::Compute) break;
  }
  return false;
}

Scope scope_of(const ptx::Instruction& instruction) {
  return instruction.semantics.in_block_scope ? Scope::Block : Scope::Device;
}

// An image's addresses are those of its tiles, which are padded and so may run into the next array. The check
// takes the first byte of each texel instead, where the texel really lies.
Access untiled(Access access, const DeviceMemory& memory) {
  access.footprint.bytes = 1;
  for (const unsigned lane : access.footprint.active) {
    const Allocation& origin = *memory.origin_of(access.pointer[lane]);
    access.footprint.address[lane] = origin.physical + (access.pointer[lane] - origin.pointer);
  }
  return access;
}

AccessKind access_kind_of(const ptx::Instruction& instruction) {
  if (instruction.kind == Kind::Atomic) return AccessKind::Atomic;
  return instruction.kind == Kind::Load ? AccessKind::Load : AccessKind::Store;
}

}  // namespace

struct RaceCheck::Visit {
  const Reporter& reporter;
  const Issue& issue;
  const Access& access;
  const BlockOrder& order;
  unsigned lane = 0;
  std::uint32_t thread = 0;
  Mark mark;
  Role role = Role::Read;
};

RaceCheck::Role RaceCheck::role_of(const ptx::Program& program, ptx::Pc pc) {
  const ptx::Instruction& instruction = program.instructions[pc];
  const bool is_strong = instruction.semantics.is_strong();
  const bool is_volatile = instruction.semantics.is_volatile;
  if (instruction.kind == Kind::Atomic)
    return instruction.semantics.compares ? Role::CompareAndSwap : Role::Atomic;
  if (instruction.kind != Kind::Load)
    return is_strong ? Role::Atomic : is_volatile ? Role::VolatileWrite : Role::Write;
  return is_strong || (is_volatile && is_spun_on(program, pc)) ? Role::Poll
         : is_volatile                                         ? Role::VolatileRead
                                                               : Role::Read;
}

RaceCheck::Site RaceCheck::site_of(const ptx::Program& program, ptx::Pc pc) {
  const ptx::Instruction& instruction = program.instructions[pc];
  const Role role = role_of(program, pc);
  return {.pc = pc,
          .role = role,
          .reads_through_l1 = role == Role::Read && !instruction.semantics.skips_l1 &&
                              instruction.semantics.async == ptx::Async::None,
          .fences_in = instruction.semantics.acquires && scope_of(instruction) == Scope::Device};
}

bool RaceCheck::conflict(Role a, Role b) {
  if (a > b) std::swap(a, b);
  if (b == Role::Write) return true;
  if (b == Role::VolatileWrite) return a != Role::Poll;
  // A plain read is the usual first guess of a compare-and-swap loop.
  return b == Role::Atomic && a == Role::Read;
}

RaceCheck::RaceCheck(const Plan& plan)
    : ordering_(plan), language_(plan.launch.language), sites_(1, {0, Role::Read}) {
  const ptx::Program& program = plan.program();
  if (program.has_async_work()) phases_.emplace(plan);
  for (ptx::Pc pc = 0; pc < program.instructions.size(); ++pc) {
    const Kind kind = program.instructions[pc].kind;
    has_partial_barriers_ |= kind == Kind::Barrier && states_thread_count(program.instructions[pc]);
    const bool touches_memory = (kind >= Kind::Load && kind <= Kind::Texture) || kind == Kind::Library;
    const bool is_site = touches_memory && sites_.size() < kMostSites;
    if (touches_memory && !is_site) first_unchecked_ = std::min(first_unchecked_, pc);
    site_at_.push_back(is_site ? sites_.size() : 0);
    if (is_site) sites_.insert(sites_.end(), {site_of(program, pc), {pc, Role::Atomic}});
  }
}

void RaceCheck::on_block_start(const Block& block) {
  BlockState& state = blocks_.claim(block);
  ordering_.start(state.order, block);
  if (phases_) phases_->on_block_start(block);
  state.shared.clear();
}

void RaceCheck::on_barrier_release(const Block& block) {
  if (phases_) phases_->on_barrier_release(block);
  BlockOrder& order = blocks_.edit(block).order;
  for (const unsigned barrier : LaneMask{block.last_released})
    if (has_partial_barriers_)
      ordering_.open_barrier(order, barrier, block);
    else
      Ordering::pass_barrier(order, Fences::of(language_, barrier));
}

std::uint64_t RaceCheck::bytes_held() const {
  std::uint64_t bytes = global_.bytes_held();
  for (const Cow<BlockState>& block : blocks_.all()) bytes += block->shared.bytes_held() / block.owners();
  return bytes;
}

void RaceCheck::on_issue(const Reporter& reporter, const Issue& issue) {
  const ptx::Instruction& instruction = *issue.instruction;
  if (has_partial_barriers_ && instruction.kind == Kind::Barrier && issue.enabled.any())
    ordering_.arrive(blocks_.edit(*issue.block).order, issue.barrier, issue.warp,
                     !instruction.semantics.only_arrives);
  if (issue.accesses.empty() && instruction.semantics.async != ptx::Async::None)
    return phases_->on_issue(reporter, issue, ordering_, blocks_.edit(*issue.block).order);
  if (issue.accesses.empty() && issue.members.none() && instruction.kind != Kind::Fence) return;
  BlockState& block = blocks_.edit(*issue.block);
  if (issue.members.any()) ordering_.exchange(block.order, issue.warp, issue.members);
  if (issue.synchronised.any())
    ordering_.synchronise(block.order, issue.warp, issue.synchronised, issue.block->warps[issue.warp].present,
                          Fences::of(language_, issue.barrier));
  const bool releases = is_atomic_write(sites_[site_at_[issue.pc]].role) && instruction.semantics.releases;
  if (instruction.kind == Kind::Fence || releases)
    for (const unsigned lane : issue.enabled)
      ordering_.fence(block.order, issue.warp * reporter.plan.warp_width + lane, scope_of(instruction));
  if (site_at_[issue.pc] == 0) return;
  for (const Access& access : issue.accesses) {
    if (access.space != Space::Shared && access.space != Space::Global) continue;
    if (instruction.kind == Kind::Texture)
      check_access(reporter, issue, untiled(access, reporter.device.memory), block);
    else
      check_access(reporter, issue, access, block);
  }
  if (!issue.barrier_events.empty()) phases_->on_issue(reporter, issue, ordering_, block.order);
}

// Most reads are of words that nobody has written, and that nobody or another block has read. For those,
// check_cell comes down to one store. `mark` is lane 0's. Returns the lanes that are left.
LaneMask RaceCheck::note_safe_reads(Shadow& shadow, const Footprint& footprint, const BlockOrder& order,
                                    Mark mark) const {
  const ThreadId first_thread = order.first_thread, threads = order.threads;
  const Site* sites = sites_.data();
  for (LaneMask rest = footprint.active; rest.any();) {
    const Address start = footprint.address[rest.lowest()] & ~(Shadow::kPageBytes - 1);
    const std::span<Cell> cells = shadow.open(start, 4).words(rest.count());
    if (cells.empty()) return rest;
    for (; rest.any(); rest.bits &= rest.bits - 1) {
      const unsigned lane = rest.lowest();
      if (footprint.address[lane] - start >= Shadow::kPageBytes) break;
      Cell& cell = cells[(footprint.address[lane] - start) / 4];
      auto& [first, second] = cell.others;
      if (cell.write.stamp != 0 || sites[first.site].role != Role::Read ||
          sites[second.site].role != Role::Read ||
          (first.stamp != 0 && first.thread - first_thread < threads))
        return rest;
      (first.stamp == 0 ? first : second) = {mark.thread + lane, mark.stamp, mark.site};
    }
  }
  return {};
}

// One function with its helpers, since they run for every lane of every access.
[[gnu::flatten]] void RaceCheck::check_access(const Reporter& reporter, const Issue& issue,
                                              const Access& access, BlockState& block) {
  const Block& home = access.owner != nullptr ? *access.owner : *issue.block;
  Shadow& shadow = access.space == Space::Shared ? blocks_.edit(home).shared : global_;
  const Footprint& footprint = access.footprint;
  const std::uint16_t site = site_at_[issue.pc];
  const Role role = sites_[site].role;
  const bool fences_in = sites_[site].fences_in;
  const std::uint32_t first_thread = issue.warp * reporter.plan.warp_width;
  const bool acquires = role != Role::Read && role < Role::VolatileWrite && !issue.instruction->result_unused;
  // Each block has flags of its own in shared memory.
  const Address owner = access.space == Space::Shared ? (home.number + 1) << 38 : 0;
  Visit visit{reporter, issue, access, block.order};
  Shadow::Page* page = nullptr;
  Address page_index = ~Address{0};
  LaneMask lanes = footprint.active;
  if (role == Role::Read && access.space == Space::Global && footprint.bytes == 4 && !fences_in && !phases_ &&
      !ordering_.has_flags())
    lanes = note_safe_reads(shadow, footprint, block.order,
                            {block.order.first_thread + first_thread, block.order.now, site});
  for (const unsigned lane : lanes) {
    const Address address = footprint.address[lane];
    visit.lane = lane;
    visit.thread = first_thread + access.issuer.value_or(lane);
    // After a fence, a volatile write is a flag being raised.
    const bool raises_flag = role == Role::VolatileWrite && block.order.fenced;
    visit.mark = {block.order.first_thread + visit.thread, block.order.now,
                  static_cast<std::uint16_t>(site + raises_flag)};
    visit.role = raises_flag ? Role::Atomic : role;
    if (acquires) ordering_.acquire(block.order, visit.thread, owner | address);
    if (fences_in) Ordering::fence_in(block.order, visit.thread);
    if (std::exchange(page_index, address >> Shadow::kPageBits) != address >> Shadow::kPageBits)
      page = &shadow.open(address, footprint.bytes);
    for (Cell& cell : page->cells_for(address, footprint.bytes)) check_cell(visit, cell);
    if (is_atomic_write(visit.role)) ordering_.release(block.order, visit.thread, owner | address);
  }
}

bool RaceCheck::comes_after(const Visit& visit, const Mark& mark, Fenced fenced) const {
  return ordering_.comes_after(visit.order, visit.thread, mark.thread, mark.stamp,
                               is_strong(sites_[mark.site].role), fenced) ||
         (phases_ && phases_->comes_after(visit.issue, mark.thread, mark.stamp));
}

// For an earlier access that conflicts with this one.
void RaceCheck::check_order(const Visit& visit, const Mark& earlier) const {
  // A read is over once its thread has reached a barrier, whatever that fences.
  const Fenced needed = sites_[earlier.site].role <= Role::Poll ? kAtAll
                        : visit.access.space == Space::Shared   ? kInShared
                                                                : kInGlobal;
  if (!comes_after(visit, earlier, needed))
    return report(visit, earlier,
                  comes_after(visit, earlier, kAtAll) ? RaceCause::BarrierLacksFence : RaceCause::NoOrder);
  if (visit.order.holds(earlier.thread) || !sites_[visit.mark.site].reads_through_l1) return;
  if (phases_ && phases_->comes_after(visit.issue, earlier.thread, earlier.stamp)) return;
  if (!ordering_.is_fenced_in(visit.order, visit.thread, earlier.thread, earlier.stamp,
                              is_strong(sites_[earlier.site].role)))
    report(visit, earlier, RaceCause::NoReadersFence);
}

void RaceCheck::check_cell(const Visit& visit, Cell& cell) const {
  const auto check = [&](const Mark& mark) {
    if (mark.stamp != 0 && conflict(visit.role, sites_[mark.site].role)) check_order(visit, mark);
  };
  check(cell.write);
  check(cell.others[0]);
  check(cell.others[1]);
  if (visit.role >= Role::VolatileWrite) {
    cell.write = visit.mark;
    return;
  }
  const auto has_same_role = [&](const Mark& mark) { return sites_[mark.site].role == visit.role; };
  const auto gives_way = [&](const Mark& mark) {
    return mark.stamp == 0 || (has_same_role(mark) && comes_after(visit, mark, kAtAll));
  };
  // A mark gives way to a later one of its own sort. Failing that, the pair that is furthest apart stays.
  auto& [first, second] = cell.others;
  if (gives_way(first)) {
    first = visit.mark;
  } else if (gives_way(second)) {
    second = visit.mark;
  } else if (!has_same_role(second)) {
    (has_same_role(first) ? first : second) = visit.mark;
  } else {
    const bool is_further = visit.order.holds(second.thread) &&
                            (visit.mark.thread ^ first.thread) > (second.thread ^ first.thread);
    if (!visit.order.holds(first.thread) || is_further) second = visit.mark;
  }
}

[[gnu::noinline]] void RaceCheck::report(const Visit& visit, const Mark& earlier, RaceCause cause) const {
  const Reporter& reporter = visit.reporter;
  const Site& site = sites_[earlier.site];
  const std::uint32_t width = reporter.plan.warp_width;
  const Witness now = witness_of(visit.issue, visit.access, visit.lane);
  const Witness then{.block = earlier.thread / visit.order.threads,
                     .warp = earlier.thread % visit.order.threads / width,
                     .lane = earlier.thread % width,
                     .pc = site.pc,
                     .access = access_kind_of(reporter.plan.program().instructions[site.pc]),
                     .pointer = now.pointer};
  Finding* finding = reporter.open(reporter.findings, "race", time_of(visit.issue), {now, then});
  if (finding != nullptr)
    word_race(reporter, *finding, visit.access.space, cause);
  else if (cause == RaceCause::NoOrder)
    widen_race(reporter, reporter.findings.latest(), now, then);
}

}  // namespace warpwalk
