#include "core/narration/transcript.h"

#include <fmt/core.h>

#include "core/narration/caption.h"

namespace warpwalk {
namespace {

std::uint64_t block_events_of(const Frame& frame) {
  return frame.device.blocks_started + frame.device.blocks_finished;
}

std::string closing_remarks(const Frame& frame) {
  const auto told = [](std::string_view heading, const std::vector<Finding>& findings) {
    std::string text;
    for (const Finding& finding : findings)
      text += fmt::format("\n{}: {} {}\n", heading, finding.message, finding.fix);
    return text;
  };
  return told("Finding", frame.checks->findings) + told("Finding", frame.host->findings) +
         told("Note", frame.survey->notes);
}

}  // namespace

std::string transcript(Session& session, Cycle until, std::size_t most_entries) {
  auto frame = session.frame();
  const Seat seat = frame->selection.seat;
  std::string text =
      fmt::format("`{}` on `{}`, following warp {} of each block in place {} of SM {}.\n\nCycle {}. {}\n",
                  source_name(*frame->loaded), frame->preset().name, seat.warp, seat.slot,
                  seat.multiprocessor, frame->now, caption(*frame, View::Chip));
  Query events = step_query(*frame->loaded, frame->selection, StepUnit::Instruction);
  events.block_start = events.block_end = [](const Hit&) { return true; };
  int line = 0;
  for (std::size_t entries = 0; !frame->ended() && frame->now < until; ++entries) {
    if (entries == most_entries)
      return text +
             fmt::format("\nThe transcript stops here, at cycle {}. Start another from there for more.\n",
                         frame->now);
    const std::uint64_t before = block_events_of(*frame);
    session.move_to_hit(events, Direction::Forward, until);
    frame = session.frame();
    if (block_events_of(*frame) != before || frame->ended())
      text += fmt::format("Cycle {}. {}\n", frame->now, caption(*frame, View::Chip));
    if (!frame->issue || frame->issue->when + 1 != frame->now || frame->ended()) continue;
    if (const int next = frame->loaded->line_of(frame->issue->pc); next != line && next != 0)
      text += fmt::format("\nLine {}: `{}`\n", line = next, frame->loaded->text_of_line(next));
    text += fmt::format("Cycle {}. {}\n", frame->now,
                        caption(*frame, frame->access == frame->issue ? View::Memory : View::Warp));
  }
  return frame->ended() ? text + closing_remarks(*frame) : text;
}

}  // namespace warpwalk
