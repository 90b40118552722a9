// The steps from a lane up to the whole card, in each vendor's words and with a preset's own counts.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/glossary/glossary.h"

namespace warpwalk {

struct HardwareLevel {
  const Concept* entry;
  std::uint32_t parts;    // How many of the rung below it holds; 1 for a lane.
  std::uint32_t on_card;  // How many of these the card has.
  std::array<std::string_view, kVocabularies.size()> names;  // Each vendor's shortest.
  std::string_view cpu;
};
std::array<HardwareLevel, 4> hardware_levels(const Preset& preset);

}  // namespace warpwalk
