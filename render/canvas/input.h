// What the user did since the last picture, with no trace of the window system.
#pragma once

#include <string>
#include <vector>

#include "render/canvas/geometry.h"

namespace warpwalk {

// Keys that make no letter. Others are a Latin lower-case letter, a digit or a sign, as in Key{'s'}, whatever
// they type.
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
  F2,
  F3,
  F4,
  F5,
  F7,
  F8,
  F9,
  F10,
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

  [[nodiscard]] bool has_events() const { return pressed || released || !keys.empty() || wheel != Point{}; }
  [[nodiscard]] Input without_events() const {
    return {.pointer = pointer, .down = down, .shift = shift, .seconds = seconds};
  }
};

}  // namespace warpwalk
