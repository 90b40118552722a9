// The one table of keys, behind the keyboard, the menu and the list that `?` shows.
#pragma once

#include <span>

#include "app/desk/desk.h"

namespace warpwalk {

struct Shortcut {
  std::string_view group;
  std::string_view keys;  // As people read them. Empty for a second key that another row lists.
  std::string_view label;
  KeyPress press;      // A key with its modifiers, or else the text that it types.
  void (*act)(Desk&);  // Null for pasting, which needs the text.
  bool in_menu = false;
};

std::span<const Shortcut> shortcuts();
bool is_available(const Shortcut& shortcut, const Desk& desk);  // Most need a run, which a draft lacks.
void take_shortcuts(Ui& ui, Desk& desk);

}  // namespace warpwalk
