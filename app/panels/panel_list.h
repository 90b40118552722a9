// The panels that open on demand. A new one is a file of its own, a declaration here and a row below.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

// `header` is the spare room beside the title.
using DrawPanel = void(const PanelContext& panel, Rect header, Rect area);
DrawPanel draw_instructions_panel, draw_launch_panel, draw_findings_panel, draw_output_panel,
    draw_values_panel, draw_occupancy_panel, draw_roofline_panel;

// A word on a closed panel's switch, or nothing.
using PanelNews = std::string(const Frame& frame);
PanelNews launch_news, findings_news, output_news;

struct PanelEntry {
  enum class Side : std::uint8_t { Left, Right, Bottom };
  std::string_view key;  // For the settings and for `render --panel`.
  std::string_view title, hint;
  Side side;
  float least_height;
  DrawPanel* draw;  // Null for the timeline, which stands beside the transport.
  PanelNews* news = nullptr;
};

inline constexpr PanelEntry kPanels[] = {
    {"instructions", "Instructions", "The PTX that the source became", PanelEntry::Side::Left, 120,
     draw_instructions_panel},
    {"launch", "Launch", "The grid, the block and the arguments", PanelEntry::Side::Left, 130,
     draw_launch_panel, launch_news},
    {"findings", "Findings", "Mistakes, the bottleneck and advice", PanelEntry::Side::Left, 150,
     draw_findings_panel, findings_news},
    {"output", "Output", "What the kernel prints", PanelEntry::Side::Left, 100, draw_output_panel,
     output_news},
    {"values", "Values", "Each lane's variables, and the buffers (V)", PanelEntry::Side::Right, 300,
     draw_values_panel},
    {"occupancy", "Occupancy", "What limits the blocks on an SM", PanelEntry::Side::Right, 250,
     draw_occupancy_panel},
    {"roofline", "Roofline", "The run against the GPU's limits", PanelEntry::Side::Right, 250,
     draw_roofline_panel},
    {"timeline", "Timeline", "What each warp waits for, against time", PanelEntry::Side::Bottom, 0, nullptr},
};

}  // namespace warpwalk
