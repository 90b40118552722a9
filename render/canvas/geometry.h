// Points, rectangles, grids and curves, with the few operations that layouts are written in.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace warpwalk {

struct Point {
  float x = 0, y = 0;

  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  constexpr Point operator*(float factor) const { return {x * factor, y * factor}; }
  constexpr bool operator==(const Point&) const = default;
};

struct Rect {
  float x = 0, y = 0, w = 0, h = 0;

  static constexpr Rect around(Point middle, float width, float height) {
    return {middle.x - width / 2, middle.y - height / 2, width, height};
  }
  [[nodiscard]] constexpr float right() const { return x + w; }
  [[nodiscard]] constexpr float bottom() const { return y + h; }
  // The point at these fractions of the width and the height.
  [[nodiscard]] constexpr Point at(float across, float down) const { return {x + w * across, y + h * down}; }
  [[nodiscard]] constexpr Point centre() const { return at(0.5F, 0.5F); }
  [[nodiscard]] constexpr bool empty() const { return w <= 0 || h <= 0; }
  [[nodiscard]] constexpr bool contains(Point p) const {
    return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
  }
  [[nodiscard]] constexpr Rect inset(float dx, float dy) const {
    return {x + dx, y + dy, w - 2 * dx, h - 2 * dy};
  }
  [[nodiscard]] constexpr Rect inset(float margin) const { return inset(margin, margin); }
  [[nodiscard]] constexpr Rect moved(float dx, float dy) const { return {x + dx, y + dy, w, h}; }
  // These two keep the centre.
  [[nodiscard]] constexpr Rect with_height(float height) const { return around(centre(), w, height); }
  [[nodiscard]] constexpr Rect with_width(float width) const { return around(centre(), width, h); }
  // The left part, as for a bar that is this full.
  [[nodiscard]] constexpr Rect part(float share) const { return {x, y, w * std::clamp(share, 0.F, 1.F), h}; }
  // What lies in both.
  [[nodiscard]] constexpr Rect within(Rect other) const {
    const float left = std::max(x, other.x);
    const float top = std::max(y, other.y);
    return {left, top, std::min(right(), other.right()) - left, std::min(bottom(), other.bottom()) - top};
  }

  // Each cut removes a strip, and then a gap, from this rectangle and returns the strip.
  constexpr Rect cut_top(float size, float gap = 0) {
    const Rect strip{x, y, w, size};
    y += size + gap;
    h -= size + gap;
    return strip;
  }
  constexpr Rect cut_bottom(float size, float gap = 0) {
    h -= size + gap;
    return {x, bottom() + gap, w, size};
  }
  constexpr Rect cut_left(float size, float gap = 0) {
    const Rect strip{x, y, size, h};
    x += size + gap;
    w -= size + gap;
    return strip;
  }
  constexpr Rect cut_right(float size, float gap = 0) {
    w -= size + gap;
    return {right() + gap, y, size, h};
  }

  // One of `count` equal parts.
  [[nodiscard]] constexpr Rect column(std::size_t index, std::size_t count, float gap = 0) const {
    const float pitch = (w + gap) / static_cast<float>(count);
    return {x + pitch * static_cast<float>(index), y, pitch - gap, h};
  }
  [[nodiscard]] constexpr Rect row(std::size_t index, std::size_t count, float gap = 0) const {
    const float pitch = (h + gap) / static_cast<float>(count);
    return {x, y + pitch * static_cast<float>(index), w, pitch - gap};
  }
  constexpr bool operator==(const Rect&) const = default;
};

constexpr std::size_t lines_for(std::size_t cells, std::size_t per_line) {
  return (cells + per_line - 1) / per_line;
}

// Equal cells, filled row by row.
struct Grid {
  Rect area;
  std::size_t columns = 1, rows = 1;
  float gap = 0;

  // The arrangement of `count` cells that makes the largest ones of this width over height.
  static Grid fitting(Rect area, std::size_t count, float aspect, float gap);
  // The same, among those with no cell left over.
  static Grid filled(Rect area, std::size_t count, float aspect, float gap);
  [[nodiscard]] constexpr Rect cell(std::size_t index) const {
    return area.column(index % columns, columns, gap).row(index / columns, rows, gap);
  }
};

constexpr float mix(float from, float to, float t) { return from + (to - from) * t; }
constexpr Point mix(Point from, Point to, float t) { return from + (to - from) * t; }
constexpr Rect mix(Rect from, Rect to, float t) {
  return {mix(from.x, to.x, t), mix(from.y, to.y, t), mix(from.w, to.w, t), mix(from.h, to.h, t)};
}

// Starts and ends at rest; 0 below 0 and 1 above 1.
constexpr float ease(float t) {
  t = std::clamp(t, 0.F, 1.F);
  return t * t * (3 - 2 * t);
}

// The opacity for swapping two things: the old one fades out until `t` is a half, and the new one in.
constexpr float dip(float t) { return t < 0.5F ? 1 - 2 * t : 2 * t - 1; }

// A cubic Bézier curve.
struct Curve {
  Point from, from_handle, to_handle, to;

  // Leaves and arrives upright, like a cable between two rows.
  static constexpr Curve vertical(Point from, Point to) {
    const float middle = (from.y + to.y) / 2;
    return {from, {from.x, middle}, {to.x, middle}, to};
  }
  static constexpr Curve horizontal(Point from, Point to) {
    const float middle = (from.x + to.x) / 2;
    return {from, {middle, from.y}, {middle, to.y}, to};
  }
  [[nodiscard]] constexpr Point at(float t) const {
    const Point middle = mix(from_handle, to_handle, t);
    return mix(mix(mix(from, from_handle, t), middle, t), mix(middle, mix(to_handle, to, t), t), t);
  }
};

// The smallest of 1, 2 or 5 times a power of ten that is at least `least`, for the ticks of an axis.
double round_step(double least);

}  // namespace warpwalk
