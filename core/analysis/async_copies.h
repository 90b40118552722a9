// Finds uses of shared memory that an asynchronous copy may still be writing. The model copies at once, so
// the values never show such a mistake.
#pragma once

#include "core/analysis/block_states.h"
#include "core/analysis/reporter.h"

namespace warpwalk {

class AsyncCopyCheck {
 public:
  static bool is_needed_by(const ptx::Program& program);

  void on_block_start(const Plan& plan, const Block& block);
  void on_barrier_release(const Block& block);
  void on_issue(const Reporter& reporter, const Issue& issue);

 private:
  // A thread's copies form groups, numbered from 0, which complete in order.
  struct Groups {
    std::uint32_t committed = 0, awaited = 0;
    // Awaited before a barrier or a fence, so that other warps can rely on them.
    std::uint32_t published = 0;
  };
  struct Copy {
    ptx::Pc pc = ptx::kNoPc;
    std::uint32_t thread = 0, group = 0;
  };
  struct BlockState {
    std::vector<Groups> threads;
    std::vector<Copy> words;  // The last copy to each 4 bytes of shared memory.
  };

  static void note_groups(const Issue& issue, std::span<Groups> lanes);
  static void report(const Reporter& reporter, const Issue& issue, const Witness& user, const Copy& copy);

  BlockStates<BlockState> blocks_;
};

}  // namespace warpwalk
