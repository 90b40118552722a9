#include "render/stage/parts/frame_queries.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/narration/words.h"

namespace warpwalk {

LaneMask present_lanes(const Frame& frame) {
  const unsigned width = frame.plan().warp_width;
  return LaneMask::first(std::min(width, frame.plan().threads_per_block - frame.selection.seat.warp * width));
}

bool is_at_selection(const Frame& frame, ptx::Pc pc) {
  if (frame.selection.pc != ptx::kNoPc) return pc == frame.selection.pc;
  return frame.selection.line != 0 && frame.loaded->line_of(pc) == frame.selection.line;
}

std::uint32_t slots_in_use(const Frame& frame, std::uint32_t least) {
  const Seating& seating = frame.seating();
  std::uint64_t used =
      std::max<std::uint64_t>(least, divide_up(frame.plan().launch.grid.volume(), seating.multiprocessors));
  for (std::size_t i = 0; i < frame.recent.slots.size() && used < seating.slots; ++i)
    if (frame.recent.slots[i].started != kNever) used = std::max<std::uint64_t>(used, i % seating.slots + 1);
  return std::min<std::uint64_t>(used, seating.slots);
}

Selection selection_at(const Frame& frame, Seat seat) {
  Selection selection = frame.selection;
  if (seat != selection.seat) selection.followed_block.reset();
  selection.seat = seat;
  return selection;
}

std::vector<std::uint64_t> resident_blocks(const Frame& frame) {
  std::vector<std::uint64_t> blocks;
  for (Seat seat{frame.selection.seat.multiprocessor}; seat.slot < frame.seating().slots; ++seat.slot)
    if (const auto block = frame.block_at(seat)) blocks.push_back(*block);
  return blocks;
}

std::string warp_summary(const Frame& frame, Seat seat) {
  return fmt::format("Warp {} of block {} {}.", seat.warp, frame.slot(seat).block,
                     status_text(frame, frame.warp(seat).status));
}

std::string issue_label(const Frame& frame, const IssueRecord& issue) {
  return fmt::format("block {}, warp {}  ·  cycle {}", issue.block, frame.selection.seat.warp,
                     with_commas(issue.when + 1));
}

std::string_view source_of(const Frame& frame, ptx::Pc pc) {
  return frame.loaded->text_of_line(frame.loaded->line_of(pc));
}

}  // namespace warpwalk
