// The stage: one continuous picture of a Frame, from the whole chip down to a lane.
#pragma once

#include <vector>

#include "core/session/command.h"
#include "core/session/frame.h"
#include "core/session/view.h"
#include "render/stage/camera.h"
#include "render/stage/data/lineage.h"
#include "render/stage/host/host_clock.h"
#include "render/stage/parts/stage_context.h"

namespace warpwalk {

struct StageState {
  View view = View::Chip;  // Set this, and the picture travels there.
  Camera camera;           // Likewise.
  std::uint64_t id = 0;    // Tells apart the regions of two stages in one window.
  bool with_buttons = true;

  // Where the picture has got to.
  std::optional<View> shown, leaving;
  Camera shown_camera, leaving_camera;
  float travel = 1;  // From 0 to 1, on the way from `leaving` to `shown`.
  double seconds = 0;
  HostViewState host;
  DataLook data;
  LineageMemory lineage;

  void jump_to(View next) { *this = {.view = next, .id = id, .with_buttons = with_buttons, .data = data}; }
};

// `time` is the fractional cycle. Returns what the user asked for by clicking, and the controls that the
// owner should place; `used` tells what became of those of the last picture.
StageRequests draw_stage(Surface& surface, Rect area, const Frame& frame, double time, StageState& state,
                         const std::optional<ControlUse>& used = {});

// At rest, with no controls, and deaf to the pointer.
void draw_still_stage(Canvas& canvas, Rect area, const Frame& frame, double time, StageState state);

}  // namespace warpwalk
