// The selected warp's variables, the buffers and three meters.
#include "app/panels/buffer_maps.h"
#include "app/panels/panel_list.h"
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
    Rect row = area.row(i, std::size(meters), gap::kSnug);
    panel.ui.explain({"meter", i}, row,
                     {"Over the whole chip, up to this cycle.", std::string(meters[i].term)});
    panel.canvas.meter(row.cut_bottom(5, gap::kHair), static_cast<float>(meters[i].share), meters[i].color);
    panel.canvas.text(row.cut_right(42), meters[i].share < 0 ? "–" : percent(meters[i].share),
                      {font::kBody, {}, Face::Bold, Align::Right});
    panel.canvas.text(row, meters[i].label, {font::kBody});
  }
}

}  // namespace

void draw_values_panel(const PanelContext& panel, Rect /*header*/, Rect area) {
  if (area.h > 400) draw_meters(panel, area.cut_bottom(96, gap::kUsual).moved(0, -4));
  const float share = panel.frame.ended() ? 0.22F : panel.memory.buffers.size() > 2 ? 0.43F : 0.47F;
  draw_variables(panel, area.cut_top(area.h * share, gap::kSnug));
  draw_buffer_maps(panel, area);
}

}  // namespace warpwalk
