// Finds accesses to shared and global memory that nothing puts in order, whichever happened to come first.
#pragma once

#include "core/analysis/block_states.h"
#include "core/analysis/reporter.h"
#include "core/analysis/shadow.h"

namespace warpwalk {

class RaceCheck {
 public:
  explicit RaceCheck(const Plan& plan);

  void on_block_start(const Block& block);
  void on_barrier_release(const Block& block) { ordering_.pass_barrier(blocks_.edit(block).order); }
  void on_issue(const Reporter& reporter, const Issue& issue);
  [[nodiscard]] std::uint64_t bytes_held() const;

 private:
  // How an access takes part in races. The last four write.
  enum class Role : std::uint8_t { Read, VolatileRead, Poll, Atomic, CompareAndSwap, VolatileWrite, Write };

  using Mark = Shadow::Mark;
  using Cell = Shadow::Cell;
  struct Site {
    ptx::Pc pc;
    Role role;
    bool reads_through_l1 = false, fences_in = false;
  };
  struct BlockState {
    BlockOrder order;
    Shadow shared;
  };
  struct Visit;

  static Role role_of(const ptx::Program& program, ptx::Pc pc);
  static bool is_atomic_write(Role role) { return role == Role::Atomic || role == Role::CompareAndSwap; }
  static bool is_strong(Role role) { return role == Role::Poll || is_atomic_write(role); }
  static Site site_of(const ptx::Program& program, ptx::Pc pc);
  static bool conflict(Role a, Role b);
  void check_access(const Reporter& reporter, const Issue& issue, const Access& access, BlockState& block);
  [[nodiscard]] bool comes_after(const Visit& visit, const Mark& mark) const;
  void check_order(const Visit& visit, const Mark& earlier) const;
  void check_cell(const Visit& visit, Cell& cell) const;
  enum class Cause : std::uint8_t { NoOrder, NoReadersFence };
  void report(const Visit& visit, const Mark& earlier, Cause cause) const;

  Ordering ordering_;
  std::vector<Site> sites_;
  std::vector<std::uint16_t> site_at_;  // By Pc; 0 for none. The next site is the same one raising a flag.
  BlockStates<BlockState> blocks_;
  Shadow global_;
};

}  // namespace warpwalk
