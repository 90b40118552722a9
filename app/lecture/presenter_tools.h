// What lies over a presentation: the pen's ink, the spotlight, the blank screen and their buttons.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

class PresenterTools {
 public:
  void draw(const PanelContext& panel);  // After the slide.

 private:
  void draw_ink(const PanelContext& panel);
  void draw_buttons(const PanelContext& panel);

  std::vector<std::vector<Point>> strokes_;
  std::pair<std::size_t, View> inked_on_;  // Another step or view wipes the ink.
  Point pointer_{-1, -1};
  double buttons_until_ = 0;
};

// The tool is put down if it is the one in hand.
Action take_tool(const AppState& state, Presenting::Tool tool);
Action toggle_blank(const AppState& state);
Action toggle_beside(const AppState& state, bool Beside::* part);

}  // namespace warpwalk
