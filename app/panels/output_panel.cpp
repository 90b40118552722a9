// What the kernel has printed.
#include "app/panels/panel_list.h"

namespace warpwalk {
namespace {

float draw_output(const PanelContext& panel, Rect area) {
  constexpr std::size_t kMostBytes = 6000;
  const TextStyle remark{font::kBody, panel.theme.muted};
  const std::string_view output = *panel.frame.device.output;
  if (output.empty())
    return panel.canvas.paragraph(area, "Nothing so far. What the kernel prints with `printf` shows here.",
                                  remark);
  const float note =
      output.size() <= kMostBytes
          ? 0
          : panel.canvas.paragraph(area, "The latest output; `warpwalk run` prints it all.", remark);
  return note + panel.canvas.paragraph(area.moved(0, note),
                                       output.substr(output.size() - std::min(output.size(), kMostBytes)),
                                       {font::kSmall, {}, Face::Mono});
}

}  // namespace

void draw_output_panel(const PanelContext& panel, Rect /*header*/, Rect area) {
  panel.ui.scrolling("output", area, [&](Rect room) { return draw_output(panel, room); });
}

std::string output_news(const Frame& frame) { return frame.device.output->empty() ? "" : "printed"; }

}  // namespace warpwalk
