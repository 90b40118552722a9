#include "render/canvas/canvas.h"

#include <array>

namespace warpwalk {
namespace {

// In multiples of the text's size.
constexpr float kLineHeight = 1.42F, kCapHeight = 0.727F;
constexpr float kInkAscent = 0.76F, kInkHeight = 0.94F;
constexpr float kLeastShrink = 0.86F;

}  // namespace

Canvas::Canvas(Typesetter& typesetter, const Theme& theme, float width, float height, float scale)
    : typesetter_(typesetter),
      theme_(theme),
      picture_{
          .width = width, .height = height, .background = theme.background, .clips = {{0, 0, width, height}}},
      bounds_{0, 0, width / scale, height / scale},
      state_{.scale = scale},
      window_scale_(scale) {
  picture_.shapes.reserve(8192);
}

Canvas::Scope Canvas::transformed(Point origin, float zoom) {
  State next = state_;
  next.origin = state_.origin + origin * state_.scale;
  next.scale *= zoom;
  return {*this, next};
}

Canvas::State Canvas::with_clip(Rect area) {
  State next = state_;
  next.clip = picture_.clips.size();
  picture_.clips.push_back(to_pixels(area).within(picture_.clips[state_.clip]));
  return next;
}

Canvas::Scope Canvas::clipped(Rect area) { return {*this, with_clip(area)}; }

Canvas::Scope Canvas::cropped(Rect area) {
  State next = with_clip(area);
  next.cropped = true;
  return {*this, next};
}

Canvas::Scope Canvas::hidden() { return clipped({}); }

Canvas::Scope Canvas::faded(float opacity) {
  State next = state_;
  next.opacity *= opacity;
  return {*this, next};
}

Canvas::Scope Canvas::reworded(const Typesetter::Rewrite& rewrite) {
  State next = state_;
  next.rewrite = &rewrite;
  return {*this, next};
}

Canvas::Scope Canvas::miniature() {
  State next = state_;
  next.miniature = true;
  return {*this, next};
}

Canvas::Scope Canvas::raised() {
  State next = state_;
  next.layer = ++layers_;
  return {*this, next};
}

Canvas::Scope Canvas::floating() {
  has_floating_ = true;
  return {*this,
          {.scale = window_scale_, .layer = ++layers_, .depth = static_cast<std::uint8_t>(state_.depth + 1)}};
}

Picture Canvas::finish() {
  if (has_floating_) std::ranges::stable_sort(picture_.shapes, {}, &Shape::depth);
  return std::move(picture_);
}

Rect Canvas::to_pixels(Rect rect) const {
  const float scale = state_.scale;
  return {state_.origin.x + rect.x * scale, state_.origin.y + rect.y * scale, rect.w * scale, rect.h * scale};
}

Rect Canvas::from_pixels(Rect pixels) const {
  const Point corner = from_pixels(Point{pixels.x, pixels.y});
  return {corner.x, corner.y, pixels.w / state_.scale, pixels.h / state_.scale};
}

bool Canvas::visible(Rect rect) const { return !to_pixels(rect).within(picture_.clips[state_.clip]).empty(); }

Shape* Canvas::add(Shape::Kind kind, Rect pixels, Color color) {
  if (state_.opacity < 1) color = color.faded(state_.opacity);
  const bool finite = std::isfinite(pixels.x + pixels.y + pixels.w + pixels.h);
  if (color.a == 0 || !finite || pixels.within(picture_.clips[state_.clip]).empty()) return nullptr;
  return &picture_.shapes.emplace_back(Shape{kind, color, state_.depth, state_.clip, pixels});
}

void Canvas::box(Rect rect, Color color, float radius) {
  if (Shape* shape = add(Shape::Kind::Box, to_pixels(rect), color))
    shape->radius = std::min({radius, rect.w / 2, rect.h / 2}) * state_.scale;
}

void Canvas::outline(Rect rect, Color color, float radius, float thickness) {
  if (Shape* shape = add(Shape::Kind::Outline, to_pixels(rect), color)) {
    shape->radius = std::min({radius, rect.w / 2, rect.h / 2}) * state_.scale;
    shape->thickness = std::min({thickness, rect.w / 2, rect.h / 2}) * state_.scale;
  }
}

void Canvas::card(Rect rect, Color ground, Color border, float radius) {
  box(rect, ground, radius);
  outline(rect, border, radius);
}

void Canvas::meter(Rect rect, float share, Color color) {
  box(rect, theme_.raised, rect.h / 2);
  box(rect.part(share), color, rect.h / 2);
}

void Canvas::disc(Point centre, float radius, Color color) {
  box(Rect::around(centre, 2 * radius, 2 * radius), color, radius);
}

void Canvas::glow(Point centre, float radius, Color color) {
  disc(centre, radius * 2.1F, color.faded(0.2F));
  disc(centre, radius, color);
}

void Canvas::add_points(Shape::Kind kind, std::span<const Point> points, Color color, float thickness) {
  if (points.size() < 2) return;
  Point low = points.front();
  Point high = low;
  for (const Point p : points) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  Shape* shape =
      add(kind, to_pixels(Rect{low.x, low.y, high.x - low.x, high.y - low.y}.inset(-thickness)), color);
  if (shape == nullptr) return;
  shape->thickness = thickness * state_.scale;
  shape->first = picture_.points.size();
  shape->count = points.size();
  for (const Point p : points) picture_.points.push_back(state_.origin + p * state_.scale);
}

void Canvas::line(Point from, Point to, Color color, float thickness) {
  polyline(std::array{from, to}, color, thickness);
}

void Canvas::polyline(std::span<const Point> points, Color color, float thickness) {
  add_points(Shape::Kind::Line, points, color, thickness);
}

void Canvas::curve(const Curve& curve, Color color, float thickness, float until) {
  constexpr std::size_t kSegments = 20;
  std::array<Point, kSegments + 1> points;
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = curve.at(until * static_cast<float>(i) / kSegments);
  polyline(points, color, thickness);
}

void Canvas::polygon(std::initializer_list<Point> corners, Color color) {
  add_points(Shape::Kind::Polygon, corners, color, 0);
}

void Canvas::ribbon(const Curve& upper, const Curve& lower, Color color) {
  constexpr std::size_t kSegments = 20;
  std::array<Point, 2 * (kSegments + 1)> points;  // Along one edge, and back along the other.
  for (std::size_t i = 0; i <= kSegments; ++i) {
    points[i] = upper.at(static_cast<float>(i) / kSegments);
    points[points.size() - 1 - i] = lower.at(static_cast<float>(i) / kSegments);
  }
  add_points(Shape::Kind::Ribbon, points, color, 0);
}

void Canvas::hatch(Rect rect, Color color, float pitch) {
  if (rect.empty()) return;
  for (float reach = pitch / 2; reach < rect.w + rect.h; reach += pitch) {
    const float down = std::min(reach, rect.h);
    const float across = std::min(reach, rect.w);
    line({rect.x + reach - down, rect.y + down}, {rect.x + across, rect.y + reach - across}, color);
  }
}

void Canvas::icon(Icon icon, Point centre, float size, Color color) {
  const auto scope = transformed(centre, size / 10);  // Icons are drawn from -5 to 5.
  const auto right = [&](float x) { polygon({{x - 4, -5}, {x + 4.6F, 0}, {x - 4, 5}}, color); };
  const auto left = [&](float x) { polygon({{x + 4, -5}, {x + 4, 5}, {x - 4.6F, 0}}, color); };
  const auto bar = [&](float x, float width) { box({x - width / 2, -5, width, 10}, color, 0.6F); };
  const auto stroke = [&](std::initializer_list<Point> points) { polyline(points, color, 1.6F); };
  switch (icon) {
    case Icon::Play:
      return right(0.5F);
    case Icon::Back:
      return left(-0.5F);
    case Icon::Pause:
      bar(-2.6F, 3);
      return bar(2.6F, 3);
    case Icon::ToStart:
      bar(-5, 1.8F);
      return left(1.5F);
    case Icon::ToEnd:
      bar(5, 1.8F);
      return right(-1.5F);
    case Icon::StepBack:
      return stroke({{2.2F, -5}, {-2.8F, 0}, {2.2F, 5}});
    case Icon::StepForward:
      return stroke({{-2.2F, -5}, {2.8F, 0}, {-2.2F, 5}});
    case Icon::Down:
      return stroke({{-4.5F, -2}, {0, 2.5F}, {4.5F, -2}});
    case Icon::Check:
      return stroke({{-4.5F, 0.3F}, {-1.5F, 3.5F}, {4.5F, -3.8F}});
    case Icon::Cross:
      stroke({{-4, -4}, {4, 4}});
      return stroke({{4, -4}, {-4, 4}});
    case Icon::Dot:
      return disc({}, 4.4F, color);
    case Icon::Ring:
      return outline({-4.6F, -4.6F, 9.2F, 9.2F}, color, 4.6F, 1.7F);
    case Icon::Dash:
      return box({-4.6F, -1.6F, 9.2F, 3.2F}, color, 1);
    case Icon::Diamond:
      return polygon({{0, -5}, {5, 0}, {0, 5}, {-5, 0}}, color);
    case Icon::Ready:
      return stroke({{-3.2F, 0}, {-3.2F, -4}, {4, 0}, {-3.2F, 4}, {-3.2F, 0}});
    case Icon::Warning:
      return polygon({{0, -5}, {5.4F, 4.6F}, {-5.4F, 4.6F}}, color);
    case Icon::Menu:
      for (const float y : {-4.4F, -0.7F, 3.F}) box({-5, y, 10, 1.4F}, color, 0.7F);
  }
}

void Canvas::image(Rect rect, Image image) {
  if (image.pixels.empty()) return;
  if (Shape* shape = add(Shape::Kind::Image, to_pixels(rect), Color::hex(0xffffff))) {
    shape->first = picture_.images.size();
    picture_.images.push_back(std::move(image));
  }
}

void Canvas::region(RegionId id, Rect rect, bool focusable) {
  const Rect pixels = to_pixels(rect).within(picture_.clips[state_.clip]);
  if (!pixels.empty() && !state_.miniature)
    picture_.regions.push_back({std::move(id), pixels, focusable, state_.depth});
}

TextLine Canvas::set(std::string_view text, const TextStyle& style) {
  if (state_.rewrite != nullptr && !style.verbatim)
    return typesetter_.set((*state_.rewrite)(text), style.face, true);
  return typesetter_.set(text, style.face, style.verbatim);
}

void Canvas::place(Rect box, TextLine line, const TextStyle& style, bool elided) {
  float x = box.x;
  if (style.align != Align::Left)
    x += (box.w - typesetter_.width(line, style.size)) / (style.align == Align::Centre ? 2.F : 1.F);
  const float baseline = box.centre().y + style.size * kCapHeight / 2;
  for (Span& span : line) {
    const float size = style.size * span.scale;
    const float width = typesetter_.fonts().width(span.face, span.text, size);
    const Rect ink{x, baseline - size * kInkAscent, width, size * kInkHeight};
    const Color color = style.color.a == 0 ? theme_.text : style.color;
    if (state_.miniature) {
      this->box(ink.inset(0, size * 0.22F), color.faded(0.3F), size * 0.25F);
    } else if (Shape* shape = add(Shape::Kind::Text, to_pixels(ink), color)) {
      const bool as_written = style.verbatim || is_mono(span.face);
      shape->first = picture_.texts.size();
      picture_.texts.push_back({std::move(span.text), state_.origin + Point{x, baseline} * state_.scale,
                                size * state_.scale, span.face, elided, as_written, state_.cropped,
                                state_.layer});
    }
    x += width;
  }
}

float Canvas::text(Rect box, std::string_view text, TextStyle style) {
  if (box.w <= 0 || text.empty()) return 0;
  TextLine line = set(text, style);
  const float width = typesetter_.width(line, style.size);
  const bool elided = width * kLeastShrink > box.w;
  if (elided)
    line = typesetter_.elide(std::move(line), style.size, box.w);
  else if (width > box.w)
    style.size *= box.w / width;
  place(box, std::move(line), style, elided);
  return std::min(width, box.w);
}

bool Canvas::text_if_fits(Rect box, std::initializer_list<std::string_view> wordings, TextStyle style) {
  if (box.h < style.size) return false;
  for (const std::string_view wording : wordings) {
    TextLine line = set(wording, style);
    if (typesetter_.width(line, style.size) > box.w + 0.01F) continue;
    place(box, std::move(line), style);
    return true;
  }
  return false;
}

float Canvas::paragraph(Rect box, std::string_view text, TextStyle style) {
  const float top = box.y;
  for (TextLine& line : typesetter_.wrap(set(text, style), style.size, box.w))
    place(box.cut_top(style.size * kLineHeight), std::move(line), style);
  return box.y - top;
}

float Canvas::measure(std::string_view text, TextStyle style) {
  return typesetter_.width(set(text, style), style.size);
}

float Canvas::paragraph_height(float width, std::string_view text, TextStyle style) {
  const auto lines = typesetter_.wrap(set(text, style), style.size, width);
  return static_cast<float>(lines.size()) * style.size * kLineHeight;
}

}  // namespace warpwalk
