// One texture's worth of glyphs and small rounded boxes, each drawn when first needed at its size in pixels.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "render/canvas/fonts.h"
#include "render/canvas/geometry.h"

namespace warpwalk {

struct Sprite {
  int x = 0, y = 0, width = 0, height = 0;  // In the atlas.
  int left = 0, top = 0;                    // As in GlyphBitmap.
};

class Atlas {
 public:
  static constexpr int kSide = 2048;
  static constexpr int kShifts = 3;  // Positions of a glyph within a pixel.

  static constexpr float kSolid = 2;  // The texel at (kSolid, kSolid) is always covered, for plain shapes.

  explicit Atlas(Fonts& fonts);
  void clear();

  Sprite glyph(Face face, char32_t letter, float pixels, int shift);
  // Filled if `thickness` is 0.
  Sprite rounded_box(int width, int height, float radius, float thickness);
  // Since the last clear, some sprite found no room and came back empty.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  struct Rows {
    int first = 0, count = 0;
    const std::uint8_t* coverage = nullptr;
  };
  Rows take_changes();  // Those that the texture does not have yet.

 private:
  Sprite insert(const GlyphBitmap& bitmap);

  Fonts& fonts_;
  std::vector<std::uint8_t> coverage_;
  std::unordered_map<std::uint64_t, Sprite> sprites_;
  int shelf_x_ = 0, shelf_y_ = 0, shelf_height_ = 0;
  std::optional<int> changed_from_;
  bool overflowed_ = false;
};

}  // namespace warpwalk
