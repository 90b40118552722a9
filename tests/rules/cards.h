// The presets and the accesses that the rules are tried on.
#pragma once

#include <rapidcheck.h>

#include <map>

#include "core/preset/load.h"
#include "core/rules/footprint.h"

namespace warpwalk::test {

// AT(4 * i) gives lane i's address.
using AddressOf = unsigned (*)(unsigned);
#define AT(expression) []([[maybe_unused]] unsigned i) -> unsigned { return expression; }

inline const Preset& card(const std::string& id) {
  static std::map<std::string, Preset> loaded;
  if (!loaded.contains(id)) loaded[id] = load_preset(id);
  return loaded[id];
}

inline Footprint whole_warp(const Preset& preset, unsigned bytes, AddressOf address) {
  const unsigned width = preset.multiprocessor.warp_width;
  Footprint footprint{LaneMask::first(width), bytes};
  for (const unsigned lane : footprint.active) footprint.address[lane] = 4096 + address(lane);
  return footprint;
}

inline Footprint random_footprint(const Preset& preset) {
  const unsigned width = preset.multiprocessor.warp_width;
  const std::uint64_t mask = *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
  Footprint footprint{LaneMask::first(width) - LaneMask{*rc::gen::arbitrary<bool>() ? mask : 0},
                      *rc::gen::element(1U, 2U, 4U, 8U, 16U)};
  for (const unsigned lane : footprint.active)
    footprint.address[lane] = Address{footprint.bytes} * *rc::gen::inRange(0U, 400U);
  return footprint;
}

}  // namespace warpwalk::test
