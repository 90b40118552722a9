#include "render/stage/memory/access_context.h"

#include "core/exec/location.h"
#include "render/stage/parts/lanes.h"

namespace warpwalk {

Location AccessContext::location_of(unsigned lane) const {
  return locate(stage.frame.plan(), stage.frame.device.memory, access.pointer[lane]);
}

void AccessContext::draw_wire(unsigned lane, Point to, Color wire_color) const {
  const Selection& selection = stage.frame.selection;
  const bool chosen = selection.lane == lane ||
                      (selection.cell && lanes_touching(access, record.block, *selection.cell).has(lane));
  const Point foot = lane_cell(lanes, lane, stage.frame.plan().warp_width).at(0.5F, 1);
  stage.canvas.curve(Curve::vertical(foot, to), chosen ? stage.theme.text : wire_color.faded(0.8F),
                     chosen ? 2.6F : 1.3F);
}

}  // namespace warpwalk
