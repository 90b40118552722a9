#include "render/stage/host/host_view.h"

#include <fmt/core.h>

#include "render/stage/host/machines_picture.h"
#include "render/stage/host/timeline_picture.h"
#include "render/stage/parts/marks.h"

namespace warpwalk {

void draw_host_view(const StageContext& stage, Rect area, HostViewState& state) {
  constexpr std::string_view kTitle = "Host and GPU";
  const HostStory& story = *stage.frame.host;
  Rect heading = area.cut_top(kHeadingHeight, gap::kWide);
  if (story.calls.empty()) {
    draw_heading(stage.canvas, heading, kTitle, "");
    stage.canvas.text(area, story.complete ? story.sentence : "Timing the host's calls…",
                      {font::kLead, stage.theme.muted, Face::Regular, Align::Centre});
    return;
  }
  const double now = state.tick(stage.frame, stage.time, stage.surface.input().seconds);
  if (stage.button("host.play", heading, state.playing ? "Pause the calls" : "Play the calls",
                   state.playing ? Emphasis::Plain : Emphasis::Strong,
                   "Plays the host's whole timeline. Drag along it to see any moment.")) {
    state.playing = !state.playing;
    if (!state.microseconds || now >= story.totals.microseconds) state.microseconds = 0;
  }
  if (state.playing) stage.surface.redraw_in();
  draw_heading(
      stage.canvas, heading, kTitle,
      fmt::format("{} of {}{}", format_microseconds(now), format_microseconds(story.totals.microseconds),
                  story.implied ? " · the calls that this launch would need" : ""));
  const Rect timeline = area.cut_bottom(std::clamp(0.38F * area.h, 160.F, 220.F), gap::kBroad);
  draw_host_machines(stage, area, now, state.vocabulary);
  draw_host_timeline(stage, timeline, now, state);
}

}  // namespace warpwalk
