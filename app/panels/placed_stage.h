// A stage in the window, with the controls that it asks for.
#pragma once

#include "render/stage/stage.h"
#include "render/ui/ui.h"

namespace warpwalk {

struct PlacedStage {
  StageState state;
  std::optional<ControlUse> used;
  std::uint64_t stage_cue = 0, host_cue = 0;  // The last Cues that it has followed.

  // Returns what the user asked for by clicking.
  [[nodiscard]] std::vector<Command> draw(Ui& ui, Rect area, const Frame& frame, double time);
  [[nodiscard]] PlacedStage for_a_still() const;  // At rest, and with no controls.
};

}  // namespace warpwalk
