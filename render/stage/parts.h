// What the views share: their context, and the way warps, lanes and caches look everywhere.
#pragma once

#include <fmt/core.h>

#include "core/narration/caption.h"
#include "core/narration/words.h"
#include "render/stage/parts/cells.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/looks.h"
#include "render/ui/ui.h"

namespace warpwalk {

struct HostViewState;

struct StageRequests {
  struct Part {
    Selection selection;
    Rect pixels;
  };
  std::vector<Command> commands;
  std::optional<View> view;
  std::optional<Part> hovered;  // The part under the pointer that the next closer view would show.
};

struct Stage {
  Ui& ui;
  Canvas& canvas;
  const Theme& theme;
  const Frame& frame;
  double time;
  StageRequests& requests;
  std::uint64_t id = 0;
  bool with_buttons = true;
  float zoom = 1;
  HostViewState* host = nullptr;

  // The region is named "stage.NAME".
  [[nodiscard]] RegionId region(std::string_view name, std::uint64_t index) const;
  Touch touch(std::string_view name, std::uint64_t index, Rect area) const;
  void explain(std::string_view name, std::uint64_t index, Rect area, Tip tip) const;
  // At the right end of a heading, from which it takes its room.
  bool button(const std::string& name, Rect& heading, std::string_view label, bool strong = false,
              std::string_view hint = {}) const;
  void select(const Selection& selection) const {
    requests.commands.emplace_back(command::Select{selection});
  }
  // A click selects, and a double click goes on to `closer`.
  void choose(const Touch& touch, const Selection& selection, View closer) const;
  void offer_dive(Rect area, const Selection& selection) const;
  [[nodiscard]] Selection with_seat(Seat seat) const;
  // From 0 at the start of cycle `from` to 1 at the start of `until`, and beyond on either side.
  [[nodiscard]] float progress(Cycle from, Cycle until) const {
    return static_cast<float>((time - static_cast<double>(from)) /
                              std::max(1.0, static_cast<double>(until) - static_cast<double>(from)));
  }
};

// The first three return the place of the selected multiprocessor, warp or lane.
Rect draw_chip(const Stage& stage, Rect area);
Rect draw_multiprocessor(const Stage& stage, Rect area);
Rect draw_warp(const Stage& stage, Rect area);
void draw_lane(const Stage& stage, Rect area);
void draw_memory(const Stage& stage, Rect area);
void draw_spaces(const Stage& stage, Rect area);
void draw_finding(const Stage& stage, Rect area, const Finding& finding);
void draw_matrix_product(const Stage& stage, Rect area, const IssueRecord& issue);
// At `t` 0 the lanes are where `from` has them, and at 1 where `to` has. A lone path takes only the top.
void draw_paths(const Stage& stage, Rect area, const Warp& from, const Warp& to, float t);
inline constexpr float kLonePathHeight = 20;

// Lanes side by side: `lit` ones at `height`, `dim` ones as stubs, and the rest not at all.
void draw_lanes(Canvas& canvas, Rect area, unsigned width, LaneMask lit, LaneMask dim, Color color,
                float height = 1);
void draw_warp_lanes(const Stage& stage, Rect area, const WarpState& warp);
Rect lane_cell(Rect area, unsigned lane, unsigned width);
// A numbered lane that can be selected. Narrower ones have a number above every eighth.
inline constexpr float kNumberedLaneWidth = 14;
void draw_lane_box(const Stage& stage, Rect box, unsigned lane, bool lit, bool present, Color color);
// All the lanes of the selected warp in a row, lit if they ran its last instruction. Returns the selected
// one.
Rect draw_lane_strip(const Stage& stage, Rect& area);
void draw_cache_cells(const Stage& stage, Rect area, const CacheState& cache, Color color);
// A request on its way out is a ring, and data is a disc.
void draw_traveller(const Stage& stage, Point at, bool carries_data, Color color, float radius = 4.5F);

void draw_heading(const Stage& stage, Rect area, std::string_view title, std::string_view detail,
                  Face face = Face::Bold);
void draw_legend(const Stage& stage, Rect area);
}  // namespace warpwalk
