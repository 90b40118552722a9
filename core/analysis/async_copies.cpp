#include "core/analysis/async_copies.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr unsigned kWordBytes = 4;  // Copies are whole, aligned words.

bool writes_copy(const ptx::Instruction& instruction) { return instruction.is("cp.shared"); }

}  // namespace

bool AsyncCopyCheck::is_needed_by(const ptx::Program& program) {
  return std::ranges::any_of(program.instructions, writes_copy);
}

void AsyncCopyCheck::on_block_start(const Plan& plan, const Block& block) {
  BlockState& state = blocks_.claim(block);
  state.threads.assign(block.warps.size() * plan.warp_width, {});
  state.words.assign(divide_up(block.shared.size(), kWordBytes), {});
}

void AsyncCopyCheck::on_barrier_release(const Block& block) {
  for (Groups& groups : blocks_.edit(block).threads) groups.published = groups.awaited;
}

void AsyncCopyCheck::note_groups(const Issue& issue, std::span<Groups> lanes) {
  const ptx::Instruction& instruction = *issue.instruction;
  for (const unsigned lane : issue.enabled) {
    Groups& groups = lanes[lane];
    if (instruction.kind == ptx::Kind::Fence) {
      groups.published = groups.awaited;
    } else if (instruction.is("cp.commit_group")) {
      ++groups.committed;
    } else if (instruction.is("cp.wait_all")) {
      groups.awaited = ++groups.committed;
    } else {
      const std::uint64_t left_pending = instruction.operands[0].value;
      if (groups.committed - groups.awaited > left_pending) groups.awaited = groups.committed - left_pending;
    }
  }
}

void AsyncCopyCheck::on_issue(const Reporter& reporter, const Issue& issue) {
  const ptx::Instruction& instruction = *issue.instruction;
  const std::uint32_t first_thread = issue.warp * reporter.plan.warp_width;
  if (instruction.kind == ptx::Kind::Fence || instruction.is("cp.commit_group") ||
      instruction.is("cp.wait_group") || instruction.is("cp.wait_all"))
    return note_groups(issue, std::span(blocks_.edit(*issue.block).threads).subspan(first_thread));
  for (const Access& access : issue.accesses) {
    if (access.space != Space::Shared) continue;
    BlockState& state = blocks_.edit(*issue.block);
    for (const unsigned lane : access.footprint.active) {
      const std::uint32_t thread = first_thread + lane;
      const std::span<Copy> words = std::span(state.words)
                                        .subspan(access.footprint.address[lane] / kWordBytes,
                                                 divide_up(access.footprint.bytes, kWordBytes));
      if (writes_copy(instruction)) {
        std::ranges::fill(words, Copy{issue.pc, thread, state.threads[thread].committed});
        continue;
      }
      const auto pending = std::ranges::find_if(words, [&](const Copy& copy) {
        const Groups& groups = state.threads[copy.thread];
        const bool is_own_warps = copy.thread - first_thread < reporter.plan.warp_width;
        return copy.pc != ptx::kNoPc && copy.group >= (is_own_warps ? groups.awaited : groups.published);
      });
      if (pending != words.end()) report(reporter, issue, witness_of(issue, access, lane), *pending);
    }
  }
}

void AsyncCopyCheck::report(const Reporter& reporter, const Issue& issue, const Witness& user,
                            const Copy& copy) {
  const std::uint32_t width = reporter.plan.warp_width;
  const Witness copier{user.block, copy.thread / width, copy.thread % width,
                       copy.pc,    AccessKind::Store,   user.pointer};
  Finding* finding = reporter.open(reporter.findings, "race", time_of(issue), {user, copier});
  if (finding == nullptr) return;
  finding->message = fmt::format(
      "{} {} `{}` on line {}, but the asynchronous copy by {} on line {} may still be writing it.",
      capitalised(reporter.thread_name(user)), verb_for(user.access), reporter.locate(user.pointer).text(),
      reporter.line_of(user.pc), reporter.thread_name(copier), reporter.line_of(copier.pc));
  finding->fix =
      "Commit the copy and wait for its group, with `cp.async.wait_group` or `__pipeline_wait_prior`. Other "
      "threads also need a barrier after that wait.";
}

}  // namespace warpwalk
