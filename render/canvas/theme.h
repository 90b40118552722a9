// The colours of the dark and the light theme, built on Okabe and Ito's palette for colour-blind viewers.
#pragma once

#include <array>

#include "render/canvas/color.h"

namespace warpwalk {

struct Theme {
  bool dark = true;
  Color background, panel, raised, well;  // The window; a panel on it; a card on that; a hollow in a card.
  Color line, text, muted, faint;
  Color accent, on_accent;  // `on_accent` is for text on any of the strong colours.
  Color good, warning, bad;
  Color waiting, barrier;           // Of warps; issuing is `good` and waiting for memory is `warning`.
  Color shared, constant, texture;  // Of memory spaces; global memory is `accent`.
  std::array<Color, 6> series;

  // Each round of the series starts one further on, so that numbers a regular step apart seldom match.
  [[nodiscard]] Color nth(std::uint64_t index) const {
    return series[(index + index / 6 + index / 36) % series.size()];
  }
  // An opaque wash of a colour, for the ground of a card that belongs to it.
  [[nodiscard]] Color tint(Color color, float strength = 0.18F) const { return mix(panel, color, strength); }
};

const Theme& dark_theme();
const Theme& light_theme();

}  // namespace warpwalk
