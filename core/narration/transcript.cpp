#include "core/narration/transcript.h"

#include <fmt/core.h>

#include "core/narration/caption.h"

namespace warpwalk {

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
    const Device before = frame->device;
    session.move_to_hit(events, Direction::Forward, until);
    frame = session.frame();
    if (frame->device.blocks_started + frame->device.blocks_finished !=
            before.blocks_started + before.blocks_finished ||
        frame->ended())
      text += fmt::format("Cycle {}. {}\n", frame->now, caption(*frame, View::Chip));
    if (!frame->issue || frame->issue->when + 1 != frame->now || frame->ended()) continue;
    if (const int next = frame->loaded->line_of(frame->issue->pc); next != line && next != 0)
      text += fmt::format("\nLine {}: `{}`\n", line = next, frame->loaded->text_of_line(next));
    text += fmt::format("Cycle {}. {}\n", frame->now,
                        caption(*frame, frame->access == frame->issue ? View::Memory : View::Warp));
  }
  if (!frame->ended()) return text;
  for (const Finding& finding : frame->checks->findings)
    text += fmt::format("\nFinding: {} {}\n", finding.message, finding.fix);
  for (const Finding& finding : frame->host->findings)
    text += fmt::format("\nFinding: {} {}\n", finding.message, finding.fix);
  for (const Finding& note : frame->survey->notes)
    text += fmt::format("\nNote: {} {}\n", note.message, note.fix);
  return text;
}

}  // namespace warpwalk
