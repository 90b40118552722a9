// What the Memory view's pictures of an access draw with.
#pragma once

#include "core/exec/location.h"
#include "render/stage/parts/stage_context.h"

namespace warpwalk {

// The room for labels on the left: the names of levels, or the numbers of turns.
inline constexpr float kLevelLabelWidth = 76, kTurnLabelWidth = 54;

struct AccessContext {
  const StageContext& stage;
  const IssueRecord& record;
  const Access& access;  // The record's first.
  Rect lanes;            // The row of lanes, which is already drawn.
  Color color;           // Of the memory space.

  [[nodiscard]] Location location_of(unsigned lane) const;
  [[nodiscard]] Location first_location() const { return location_of(access.footprint.active.lowest()); }
  // Down from a lane. It stands out if the lane or its cell is selected.
  void draw_wire(unsigned lane, Point to, Color wire_color) const;
};

}  // namespace warpwalk
