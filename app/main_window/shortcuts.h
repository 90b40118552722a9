// The one table of keys, behind the keyboard, the menus and the list that `?` shows.
#pragma once

#include "app/main_window/key_actions.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

struct Shortcut {
  static constexpr unsigned kInFileMenu = 1, kInMainMenu = 2, kHasButton = 4;
  static constexpr unsigned kForDrafts = 8;  // Most keys need a run, which a draft lacks.
  static constexpr unsigned kForSlides = 16;
  static constexpr unsigned kInBrowser = 32, kOnDesktop = 64;  // And only there.

  std::string_view group;
  std::string_view keys;  // As people read them. Empty for a second key that another row lists.
  std::string_view label;
  KeyPress press;  // A key with its modifiers, and for a digit or a sign also the text that it types.
  KeyAction act;   // Null for a key that a control takes, and for pasting, which needs the text.
  unsigned traits = 0;
};

std::span<const Shortcut> shortcuts();
bool exists_here(const Shortcut& shortcut, const AppState& state);  // On the desktop, or in this page.
bool is_available(const Shortcut& shortcut, const AppState& state);
void take_shortcuts(const PanelContext& panel);  // Acts on the keys that no control has taken.

}  // namespace warpwalk
