// Finds accesses to shared and global memory that nothing puts in order, whichever happened to come first.
#pragma once

#include "core/analysis/block_states.h"
#include "core/analysis/phase_order.h"
#include "core/analysis/race_words.h"
#include "core/analysis/reporter.h"
#include "core/analysis/shadow.h"

namespace warpwalk {

class RaceCheck {
 public:
  explicit RaceCheck(const Plan& plan);

  void on_block_start(const Block& block);
  void on_barrier_release(const Block& block);
  void on_issue(const Reporter& reporter, const Issue& issue);
  [[nodiscard]] std::uint64_t bytes_held() const;
  // The first access of a kernel with too many to check them all; kNoPc for any other.
  [[nodiscard]] ptx::Pc first_unchecked() const { return first_unchecked_; }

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
  LaneMask note_safe_reads(Shadow& shadow, const Footprint& footprint, const BlockOrder& order,
                           Mark mark) const;
  [[nodiscard]] bool comes_after(const Visit& visit, const Mark& mark, Fenced fenced) const;
  void check_order(const Visit& visit, const Mark& earlier) const;
  void check_cell(const Visit& visit, Cell& cell) const;
  void report(const Visit& visit, const Mark& earlier, RaceCause cause) const;

  Ordering ordering_;
  std::optional<PhaseOrder> phases_;
  Language language_;
  bool has_partial_barriers_ = false;
  ptx::Pc first_unchecked_ = ptx::kNoPc;
  std::vector<Site> sites_;
  std::vector<std::uint16_t> site_at_;  // By Pc; 0 for none. The next site is the same one raising a flag.
  BlockStates<BlockState> blocks_;
  Shadow global_;
};

}  // namespace warpwalk
