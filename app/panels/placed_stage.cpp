#include "app/panels/placed_stage.h"

namespace warpwalk {

std::vector<Command> PlacedStage::draw(Ui& ui, Rect area, const Frame& frame, double time) {
  StageRequests requests = draw_stage(ui, area, frame, time, state, used);
  const auto clip = ui.canvas.cropped(area);
  used = ui.place(requests.controls);
  return std::move(requests.commands);
}

PlacedStage PlacedStage::for_a_still() const {
  PlacedStage still{{.view = state.view, .id = state.id, .with_buttons = false}, {}, stage_cue, host_cue};
  still.state.host.microseconds = state.host.microseconds;
  return still;
}

}  // namespace warpwalk
