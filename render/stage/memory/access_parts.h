// The pictures that the Memory view chooses between, one for each kind of access.
#pragma once

#include "core/exec/location.h"
#include "render/stage/parts.h"

namespace warpwalk {

// The room for labels on the left.
inline constexpr float kLevelLabelWidth = 76, kTurnLabelWidth = 54;

struct AccessScene {
  const Stage& stage;
  const IssueRecord& record;
  const Access& access;
  Rect lanes;  // The row of lanes, which is already drawn.
  Color color;

  [[nodiscard]] Point foot_of(unsigned lane) const {
    return lane_cell(lanes, lane, stage.frame.plan().warp_width).at(0.5F, 1);
  }
  [[nodiscard]] Location location_of(unsigned lane) const {
    return locate(stage.frame.plan(), stage.frame.device.memory, access.pointer[lane]);
  }
  // Stands out if the lane or its cell is selected.
  void draw_wire(unsigned lane, Point to, Color wire_color) const;
};

void draw_banks(const AccessScene& scene, Rect area);
void draw_atomic_queues(const AccessScene& scene, Rect area);
void draw_transactions(const AccessScene& scene, Rect area);
// These two stand between the lanes and the transactions.
void draw_interleaving(const AccessScene& scene, Rect area);
void draw_texels(const AccessScene& scene, Rect area);

}  // namespace warpwalk
