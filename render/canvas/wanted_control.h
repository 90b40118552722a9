// Controls as plain data, so that a Picture can ask for one without knowing the toolkit.
#pragma once

#include <optional>

#include "render/canvas/canvas.h"

namespace warpwalk {

enum class Emphasis : std::uint8_t { Plain, Strong, Link };

struct MenuItem {
  std::string label;
  std::string detail;  // Dim, on the right: a key or a year.
  bool checked = false;
  bool starts_group = false;
  bool verbatim = false;
};

// A button; or, if it has items, a part of the picture that opens them as a menu.
struct WantedControl {
  RegionId id;
  std::string label;
  std::optional<Icon> icon;
  Emphasis emphasis = Emphasis::Plain;
  std::string hint;
  std::vector<MenuItem> items;
  Rect pixels;
  float unit = 1;  // In pixels.
};

// What the user did with one of them.
struct ControlUse {
  RegionId id;
  std::size_t item = 0;
};

inline float button_width(Canvas& canvas, std::string_view label) {
  return canvas.measure(label, {font::kBody, {}, Face::Bold}) + tall::kControl;
}

}  // namespace warpwalk
