// What the user did since the last picture, with no trace of the window system.
#pragma once

#include <string>
#include <vector>

#include "render/canvas/geometry.h"

namespace warpwalk {

// Keys that make no letter. Others are their lower-case letter or sign, as in Key{'s'}.
enum class Key : char32_t {
  Space = ' ',
  Left = 0xe000,
  Right,
  Up,
  Down,
  Home,
  End,
  PageUp,
  PageDown,
  Enter,
  Escape,
  Tab,
  Backspace,
  Delete,
  F5,
  F11,
};

struct Modifiers {
  bool control = false, shift = false;
};

struct KeyPress {
  Key key{};
  bool shift = false, control = false;
  std::string text;  // What it types, if anything; for a paste, the clipboard.
};

struct Input {
  Point pointer{-1, -1};  // In pixels.
  bool down = false;      // The main button is held.
  bool pressed = false, released = false, double_click = false;
  bool shift = false;
  Point wheel;  // In notches; y is positive away from the user.
  std::vector<KeyPress> keys;
  double seconds = 0;  // On a steady clock.
};

}  // namespace warpwalk
