// The screens that have a button in the top bar.
#pragma once

#include "app/state/app_state.h"

namespace warpwalk {

struct ScreenEntry {
  std::string_view key;    // For `render --screen`.
  std::string_view label;  // Of its button.
  Screen screen;
};

std::span<const ScreenEntry> screens();                  // In the order of their buttons.
const ScreenEntry* shown_screen(const AppState& state);  // Null if none is.
Action toggle_screen(const AppState& state, const Screen& screen);

}  // namespace warpwalk
