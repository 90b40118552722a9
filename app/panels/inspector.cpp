#include "app/panels/inspector.h"

#include "app/panels/buffer_maps.h"
#include "app/panels/occupancy_panel.h"
#include "app/panels/roofline_panel.h"
#include "app/panels/variables_panel.h"
#include "core/base/phrases.h"

namespace warpwalk {
namespace {

void draw_meters(const PanelContext& panel, Rect area) {
  using enum Counter;
  const Counters& counters = panel.frame.counters;
  const Theme& theme = panel.theme;
  const auto ratio = [](std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? -1 : static_cast<double>(part) / static_cast<double>(whole);
  };
  const struct {
    std::string_view label, term;
    double share;  // Negative while there is nothing to count.
    Color color;
  } meters[] = {
      {"Bytes used of moved", "coalescing",
       ratio(counters[GlobalLoadBytesUsed] + counters[GlobalStoreBytesUsed],
             counters[GlobalLoadBytes] + counters[GlobalStoreBytes]),
       theme.warning},
      {"Active lanes", "divergence",
       ratio(counters[ThreadInstructions], counters[WarpInstructions] * panel.frame.plan().warp_width),
       theme.good},
      {"Occupancy", "occupancy", panel.frame.now == 0 ? -1 : panel.frame.achieved_occupancy, theme.accent},
  };
  for (std::size_t i = 0; i < std::size(meters); ++i) {
    Rect row = area.row(i, std::size(meters), 7);
    panel.ui.explain({"meter", i}, row,
                     {"Over the whole chip, up to this cycle.", std::string(meters[i].term)});
    panel.ui.meter(row.cut_bottom(5, 2), static_cast<float>(meters[i].share), meters[i].color);
    panel.canvas.text(row.cut_right(42), meters[i].share < 0 ? "–" : percent(meters[i].share),
                      {13, {}, Face::Bold, Align::Right});
    panel.canvas.text(row, meters[i].label, {13});
  }
}

}  // namespace

void draw_inspector(const PanelContext& panel, Rect area) {
  Rect header;
  area = panel.ui.panel(area, "", &header);
  area.cut_top(4);
  InspectorTab& tab = panel.state.inspector_tab;
  tab = static_cast<InspectorTab>(
      panel.text_tabs("inspector", header, {"Values", "Occupancy", "Roofline"}, static_cast<int>(tab)));
  if (tab == InspectorTab::Occupancy) return draw_occupancy(panel, area);
  if (tab == InspectorTab::Roofline) return draw_roofline(panel, area);
  if (area.h > 400) draw_meters(panel, area.cut_bottom(96, 10).moved(0, -4));
  const float share = panel.frame.ended() ? 0.22F : panel.state.buffers.size() > 2 ? 0.43F : 0.47F;
  draw_variables(panel, area.cut_top(area.h * share, 6));
  draw_buffer_maps(panel, area);
}

}  // namespace warpwalk
