#include "render/canvas/theme.h"

namespace warpwalk {

const Theme& dark_theme() {
  static constexpr Theme kDark{
      .dark = true,
      .background = Color::hex(0x0d1117),
      .panel = Color::hex(0x161c25),
      .raised = Color::hex(0x202835),
      .well = Color::hex(0x121820),
      .line = Color::hex(0x313c4f),
      .text = Color::hex(0xe9eef6),
      .muted = Color::hex(0x98a4b8),
      .faint = Color::hex(0x66738a),
      .accent = Color::hex(0x56b4e9),
      .on_accent = Color::hex(0x0b1118),
      .good = Color::hex(0x3ddc97),
      .warning = Color::hex(0xf7a541),
      .bad = Color::hex(0xff7373),
      .waiting = Color::hex(0x5f708e),
      .barrier = Color::hex(0xb48ef2),
      .shared = Color::hex(0xeadf55),
      .constant = Color::hex(0xe08fbe),
      .texture = Color::hex(0x4fd6cf),
      .series = {Color::hex(0x56b4e9), Color::hex(0xe6a817), Color::hex(0x2fc4a0), Color::hex(0xd684b1),
                 Color::hex(0x9aa4ff), Color::hex(0xd8cb55)},
  };
  return kDark;
}

const Theme& light_theme() {
  static constexpr Theme kLight{
      .dark = false,
      .background = Color::hex(0xe3e8ef),
      .panel = Color::hex(0xffffff),
      .raised = Color::hex(0xeff3f8),
      .well = Color::hex(0xe1e7ef),
      .line = Color::hex(0xc3ccda),
      .text = Color::hex(0x16202e),
      .muted = Color::hex(0x505e73),
      .faint = Color::hex(0x7f8ca0),
      .accent = Color::hex(0x0b72b9),
      .on_accent = Color::hex(0xffffff),
      .good = Color::hex(0x07875f),
      .warning = Color::hex(0xc26400),
      .bad = Color::hex(0xcc2f3c),
      .waiting = Color::hex(0x8d9bb3),
      .barrier = Color::hex(0x7b4fd0),
      .shared = Color::hex(0x877400),
      .constant = Color::hex(0xb0447f),
      .texture = Color::hex(0x08838a),
      .series = {Color::hex(0x0b72b9), Color::hex(0xad6d00), Color::hex(0x07876b), Color::hex(0xb0447f),
                 Color::hex(0x5a60d6), Color::hex(0x7d7a0c)},
  };
  return kLight;
}

}  // namespace warpwalk
