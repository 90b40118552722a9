#include "render/gl/atlas.h"

namespace warpwalk {
namespace {

// Sizes are kept to a quarter of a pixel, so that a zoom does not fill the atlas.
std::uint64_t to_quarters(float pixels) { return static_cast<std::uint64_t>(std::lround(pixels * 4)); }
float from_quarters(std::uint64_t quarters) { return static_cast<float>(quarters) / 4; }

// A pixel is covered by how far its centre lies inside the edge.
GlyphBitmap rasterise_box(int width, int height, float radius, float thickness) {
  GlyphBitmap bitmap{.width = width, .height = height};
  const Point half{static_cast<float>(width) / 2, static_cast<float>(height) / 2};
  radius = std::min({radius, half.x, half.y});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const float dx = std::abs(static_cast<float>(x) + 0.5F - half.x) - (half.x - radius);
      const float dy = std::abs(static_cast<float>(y) + 0.5F - half.y) - (half.y - radius);
      const float outside =
          std::hypot(std::max(dx, 0.F), std::max(dy, 0.F)) + std::min(std::max(dx, dy), 0.F) - radius;
      float covered = std::clamp(0.5F - outside, 0.F, 1.F);
      if (thickness > 0) covered -= std::clamp(0.5F - outside - thickness, 0.F, 1.F);
      bitmap.coverage.push_back(static_cast<std::uint8_t>(covered * 255));
    }
  }
  return bitmap;
}

}  // namespace

Atlas::Atlas(Fonts& fonts) : fonts_(fonts), coverage_(std::size_t{kSide} * kSide) { clear(); }

void Atlas::clear() {
  sprites_.clear();
  shelf_x_ = shelf_y_ = shelf_height_ = 0;
  overflowed_ = false;
  changed_from_ = 0;
  insert({.width = 4, .height = 4, .coverage = std::vector<std::uint8_t>(16, 255)});
}

Sprite Atlas::insert(const GlyphBitmap& bitmap) {
  if (shelf_x_ + bitmap.width > kSide) {
    shelf_y_ += shelf_height_;
    shelf_x_ = shelf_height_ = 0;
  }
  if (shelf_y_ + bitmap.height > kSide || bitmap.width > kSide) {
    overflowed_ = true;
    return {};
  }
  const Sprite sprite{shelf_x_, shelf_y_, bitmap.width, bitmap.height, bitmap.left, bitmap.top};
  for (std::ptrdiff_t row = 0; row < bitmap.height; ++row)
    std::copy_n(bitmap.coverage.begin() + row * bitmap.width, bitmap.width,
                coverage_.begin() + (sprite.y + row) * kSide + sprite.x);
  shelf_x_ += bitmap.width;
  shelf_height_ = std::max(shelf_height_, bitmap.height);
  changed_from_ = changed_from_.value_or(shelf_y_);
  return sprite;
}

Sprite Atlas::glyph(Face face, char32_t letter, float pixels, int shift) {
  const std::uint64_t size = to_quarters(pixels);
  const std::uint64_t key =
      size << 32 | std::uint64_t{letter} << 8 | static_cast<unsigned>(face) << 4 | shift;
  const auto [entry, added] = sprites_.try_emplace(key);
  if (added)
    entry->second =
        insert(fonts_.rasterise(face, letter, from_quarters(size), static_cast<float>(shift) / kShifts));
  return entry->second;
}

Sprite Atlas::rounded_box(int width, int height, float radius, float thickness) {
  constexpr std::uint64_t kIsBox = 1ULL << 63;
  const std::uint64_t corner = to_quarters(radius), border = to_quarters(thickness);
  const auto [entry, added] =
      sprites_.try_emplace(kIsBox | corner << 44 | border << 28 | width << 14 | height);
  if (added)
    entry->second = insert(rasterise_box(width, height, from_quarters(corner), from_quarters(border)));
  return entry->second;
}

Atlas::Rows Atlas::take_changes() {
  if (!changed_from_) return {};
  const int first = *changed_from_;
  changed_from_.reset();
  return {first, std::min(kSide, shelf_y_ + shelf_height_) - first,
          coverage_.data() + std::ptrdiff_t{first} * kSide};
}

}  // namespace warpwalk
