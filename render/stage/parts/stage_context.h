// What a view draws with, and how it passes on what the user asks for.
#pragma once

#include <optional>
#include <vector>

#include "core/session/command.h"
#include "core/session/frame.h"
#include "core/session/view.h"
#include "render/canvas/surface.h"
#include "render/canvas/wanted_control.h"

namespace warpwalk {

struct StageRequests {
  // A part that a closer view would show.
  struct Dive {
    Selection selection;
    View view;
    Rect pixels;
  };
  std::vector<Command> commands;
  std::vector<WantedControl> controls;
  std::optional<View> view;
  std::optional<Dive> under_pointer;
};

struct StageContext {
  Surface& surface;
  Canvas& canvas;
  const Theme& theme;
  const Frame& frame;
  double time;  // The fractional cycle.
  StageRequests& requests;
  std::uint64_t id = 0;
  bool with_buttons = true;
  std::optional<ControlUse> used;  // Of the controls that the last picture wanted.
  float zoom = 1;

  // These make a region named "stage.NAME", whose index also holds the stage's id.
  Touch touch(std::string_view name, std::uint64_t index, Rect area) const;
  void explain(std::string_view name, std::uint64_t index, Rect area, Tip tip) const;
  [[nodiscard]] bool owns(const RegionId& region) const;
  // Asks the stage's owner for a control. Returns the item that was chosen, or 0 for a pressed button.
  std::optional<std::size_t> control(Rect area, WantedControl wanted) const;
  // At the right end of a heading, from which it takes its room.
  bool button(const std::string& name, Rect& heading, std::string_view label,
              Emphasis emphasis = Emphasis::Plain, std::string_view hint = {}) const;

  void send(Command command) const { requests.commands.push_back(std::move(command)); }
  void go_to(View view) const { requests.view = view; }
  // A click selects, and a double click goes on to `closer`.
  void select_on_click(const Touch& touch, const Selection& selection, View closer) const;
  // Zooming in on this part goes on to `closer`.
  void offer_dive(Rect area, const Selection& selection, View closer) const;

  // From 0 at the start of cycle `from` to 1 at the start of `until`, and beyond on either side.
  [[nodiscard]] float progress(Cycle from, Cycle until) const;
  [[nodiscard]] bool is_before(Cycle cycle) const { return time < static_cast<double>(cycle); }
  // The engine knows what a load brings as soon as it issues, but the warp does not have it yet.
  [[nodiscard]] bool is_on_its_way(const IssueRecord& issue) const;
};

}  // namespace warpwalk
