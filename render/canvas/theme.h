// The look of everything: one scale of type and spacing, and the colours of the dark and the light theme.
#pragma once

#include <array>

#include "render/canvas/color.h"

namespace warpwalk {

// All of these are in layout units.
namespace font {
inline constexpr float kFine = 11.5F, kSmall = 12.5F, kBody = 13.5F, kLead = 14.5F, kLarge = 16, kTitle = 19,
                       kDisplay = 26;
}
namespace gap {
inline constexpr float kHair = 2, kTight = 4, kSnug = 6, kUsual = 8, kWide = 12, kLoose = 16, kBroad = 24;
}
namespace tall {
inline constexpr float kRow = 20, kHeading = 22, kControl = 28, kField = 32;
}
namespace corner {
inline constexpr float kRow = 4, kCard = 6, kPanel = 8, kFloating = 10;
}

// Built on Okabe and Ito's palette for colour-blind viewers.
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
