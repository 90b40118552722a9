// The screens that take the panels' place under the top bar.
#pragma once

#include <functional>
#include <vector>

#include "app/desk/desk.h"

namespace warpwalk {

// Draws one, for a desk that has something loaded. It has first pick of the keys, and Escape closes it if
// left.
using Screen = std::function<void(Ui& ui, Rect area, Desk& desk)>;

struct ScreenEntry {
  std::string key;    // For Desk::screen and `render --screen`.
  std::string label;  // Of its button in the top bar.
  char shortcut;
  Screen (*make)(const Desk& desk);  // Called when it is first shown.
};

const std::vector<ScreenEntry>& screens();          // In the order of their buttons.
const ScreenEntry* shown_screen(const Desk& desk);  // Null if none is.

}  // namespace warpwalk
