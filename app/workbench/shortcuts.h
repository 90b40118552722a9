// The one table of keys, behind the keyboard, the menu and the list that `?` shows.
#pragma once

#include <span>

#include "app/desk/desk.h"

namespace warpwalk {

struct Shortcut {
  static constexpr unsigned kInMenu = 1, kForDrafts = 2;  // Most keys need a run, which a draft lacks.

  std::string_view group;
  std::string_view keys;  // As people read them. Empty for a second key that another row lists.
  std::string_view label;
  KeyPress press;      // A key with its modifiers, or else the text that it types.
  void (*act)(Desk&);  // Null for pasting, which needs the text.
  unsigned traits = 0;
};

std::span<const Shortcut> shortcuts();
bool is_available(const Shortcut& shortcut, const Desk& desk);
void take_shortcuts(Ui& ui, Desk& desk);  // Acts on the keys that no widget has taken.

}  // namespace warpwalk
