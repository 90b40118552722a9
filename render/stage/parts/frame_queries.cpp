#include "render/stage/parts/frame_queries.h"

#include "core/base/phrases.h"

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

std::string hits_text(const Frame& frame, Level level) {
  const unsigned first = static_cast<unsigned>(Counter::ConstantCacheHits) +
                         2 * (static_cast<unsigned>(level) - static_cast<unsigned>(Level::Constant));
  const auto hits = static_cast<double>(frame.counters.values[first]);
  const double all = hits + static_cast<double>(frame.counters.values[first + 1]);
  return all == 0 ? "" : percent(hits / all) + " hits";
}

}  // namespace warpwalk
