// A whole screen that takes the workbench's place under the top bar. Each has a row in screens.cpp.
#pragma once

#include <memory>
#include <vector>

#include "app/desk/desk.h"

namespace warpwalk {

class Screen {
 public:
  virtual ~Screen() = default;
  // The desk has something loaded. The screen has first pick of the keys, and Escape closes it if left. To
  // animate, call Ui::redraw_in; for work on another thread, Desk::wake.
  virtual void draw(Ui& ui, Rect area, Desk& desk) = 0;
};

struct ScreenEntry {
  std::string key;    // For Desk::screen and `render --screen`.
  std::string label;  // Of its button in the top bar.
  char shortcut = 0;
  std::unique_ptr<Screen> (*make)() = nullptr;  // Called when it is first shown.
  bool (*offered)(const Desk&) = nullptr;       // Null for always.
};

const std::vector<ScreenEntry>& screens();

}  // namespace warpwalk
