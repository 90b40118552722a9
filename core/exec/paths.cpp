#include "core/exec/paths.h"

#include <algorithm>

namespace warpwalk {
namespace {

using State = Path::State;

void erase_path(Warp& warp, std::uint32_t index) {
  warp.paths.erase(warp.paths.begin() + index);
  for (std::size_t later = index; later < warp.paths.size(); ++later)
    if (warp.paths[later].parent != Path::kRoot && warp.paths[later].parent > index)
      --warp.paths[later].parent;
  if (warp.current >= index) warp.current = warp.current == index ? Path::kRoot : warp.current - 1;
}

bool has_children(const Warp& warp, std::uint32_t index) {
  return std::any_of(warp.paths.begin() + index + 1, warp.paths.end(),
                     [&](const Path& path) { return path.parent == index; });
}

void add_and_run(Warp& warp, const Path& path) {
  warp.paths.push_back(path);
  warp.current = warp.paths.size() - 1;
}

// Makes the current path wait at `join`, and returns the pattern for its children.
Path wait_for_children(Warp& warp, ptx::Pc join) {
  Path& parent = warp.paths[warp.current];
  const Path child{
      .pc = parent.pc, .join = join, .lanes = parent.lanes, .parent = warp.current, .frame = parent.frame};
  parent.pc = join;
  parent.state = State::AwaitsChildren;
  return child;
}

// Siblings that a barrier or an exchange has brought to one instruction become one path again.
bool merge_into_sibling(Warp& warp, std::uint32_t index) {
  const Path& path = warp.paths[index];
  for (std::uint32_t earlier = index; earlier-- > 0 && earlier != path.parent;) {
    Path& other = warp.paths[earlier];
    if (other.state != State::Running || other.pc != path.pc || other.parent != path.parent ||
        other.join != path.join)
      continue;
    other.lanes |= path.lanes;
    return true;
  }
  return false;
}

bool free_waiting_lanes(Warp& warp) {
  for (std::uint32_t index = warp.paths.size(); index-- > 0;) {
    if (warp.paths[index].state != State::AwaitsChildren) continue;
    Path freed = warp.paths[index];
    freed.lanes = warp.lanes_at(index);
    if (freed.lanes.none()) continue;
    freed.state = State::Running;
    warp.paths[index].lanes -= freed.lanes;
    if (freed.pc == freed.join) continue;  // They now wait one level up, which the search has yet to reach.
    add_and_run(warp, freed);
    return true;
  }
  return false;
}

// The nearest running path before `from`, going round.
bool run_path_before(Warp& warp, std::uint32_t from, std::uint32_t tries) {
  for (std::uint32_t index = from; tries-- > 0;) {
    index = (index == 0 ? warp.paths.size() : index) - 1;
    if (warp.paths[index].state != State::Running) continue;
    warp.current = index;
    return true;
  }
  return false;
}

}  // namespace

void diverge(Warp& warp, const ptx::Instruction& branch, LaneMask taken) {
  const ptx::Pc join = warp.path().join, next = warp.path().pc + 1;
  const bool shares_join =
      branch.join == ptx::kNoPc || branch.join == join || (branch.exits_early && join != ptx::kNoPc);
  // The usual `if` leaves nothing to settle.
  if (!shares_join && branch.target != next) {
    const std::uint32_t parent = warp.current;
    const LaneMask staying = warp.path().lanes - taken;
    for (const bool jumps : {!branch.target_exits, branch.target_exits}) {
      const ptx::Pc pc = jumps ? branch.target : next;
      if (pc == branch.join) continue;
      warp.paths.push_back({pc,
                            branch.join,
                            jumps ? taken : staying,
                            parent,
                            State::Running,
                            0,
                            {},
                            warp.paths[parent].frame});
    }
    warp.paths[parent].pc = branch.join;
    warp.paths[parent].state = State::AwaitsChildren;
    warp.current = warp.paths.size() - 1;
    return;
  }
  Path side = warp.path();
  if (shares_join)
    warp.paths[warp.current].lanes = {};
  else
    side = wait_for_children(warp, branch.join);
  Path jumping = side;
  jumping.pc = branch.target;
  jumping.lanes = taken;
  side.pc += 1;
  side.lanes -= taken;
  add_and_run(warp, branch.target_exits ? side : jumping);
  add_and_run(warp, branch.target_exits ? jumping : side);
  settle(warp);
}

void keep_only(Warp& warp, LaneMask lanes) {
  if (lanes == warp.path().lanes) return;
  Path child = wait_for_children(warp, warp.path().pc + 1);
  child.lanes = lanes;
  add_and_run(warp, child);
}

void put_off(Warp& warp, LaneMask lanes) {
  const LaneMask first = warp.path().lanes - lanes;
  keep_only(warp, lanes);
  Path sibling = warp.path();
  sibling.lanes = first;
  add_and_run(warp, sibling);
}

void enter_function(Warp& warp, ptx::Pc entry, const CallFrame& frame) {
  Path callee = wait_for_children(warp, warp.path().pc + 1);
  callee.pc = entry;
  callee.join = ptx::kNoPc;
  callee.frame = frame;
  add_and_run(warp, callee);
}

void remove_lanes(Warp& warp, LaneMask lanes, std::uint32_t from_depth) {
  for (Path& path : warp.paths)
    if (path.frame.depth >= from_depth) path.lanes -= lanes;
}

void settle(Warp& warp) {
  for (std::uint32_t index = warp.paths.size(); index-- > 0;) {
    Path& path = warp.paths[index];
    if (path.state == State::AwaitsChildren && !has_children(warp, index)) path.state = State::Running;
    if (path.state != State::Running) continue;
    if (path.lanes.none() || path.pc == path.join || merge_into_sibling(warp, index)) erase_path(warp, index);
  }
  const std::uint32_t count = warp.paths.size();
  if (warp.current < count && warp.path().state == State::Running) return;
  if (run_path_before(warp, count, count) || free_waiting_lanes(warp)) return;
  warp.current = count == 0 ? 0 : count - 1;
}

void reach_join(Warp& warp) {
  const std::uint32_t before = warp.current - 1;
  if (warp.current == 0 || warp.current + 1 != warp.paths.size()) return settle(warp);
  Path& next = warp.paths[before];
  const std::uint32_t parent = warp.paths.back().parent;
  const bool is_sibling = next.state == State::Running && next.parent == parent;
  const bool is_lone_parent =
      parent == before && next.parent == before - 1 && next.pc != next.join && next.lanes.any();
  if (!is_sibling && !is_lone_parent) return settle(warp);
  next.state = State::Running;
  warp.paths.pop_back();
  warp.current = before;
}

bool yield(Warp& warp, bool may_leave_joins) {
  // Going round to the newest path is the moment to free those that wait at a join, so that all get their
  // turn.
  return run_path_before(warp, warp.current, warp.current) || (may_leave_joins && free_waiting_lanes(warp)) ||
         run_path_before(warp, warp.paths.size(), warp.paths.size() - warp.current - 1);
}

}  // namespace warpwalk
