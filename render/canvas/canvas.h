// Draws into a Picture in layout units, under a stack of transforms, clips and fades.
#pragma once

#include <initializer_list>
#include <span>
#include <utility>

#include "render/canvas/picture.h"
#include "render/canvas/theme.h"
#include "render/canvas/typesetter.h"

namespace warpwalk {

enum class Align : std::uint8_t { Left, Centre, Right };

struct TextStyle {
  float size = font::kLead;
  Color color;  // The theme's text colour if left out.
  Face face = Face::Regular;
  Align align = Align::Left;
  bool verbatim = false;  // Skips the Terms switch: for file names, and for text that names vendors' words.
};

constexpr TextStyle verbatim(TextStyle style) {
  style.verbatim = true;
  return style;
}

enum class Icon : std::uint8_t {
  Play,
  Pause,
  Back,
  ToStart,
  ToEnd,
  StepBack,
  StepForward,
  Down,
  Check,
  Cross,
  Dot,
  Ring,
  Dash,
  Diamond,
  Ready,
  Menu,
  Warning,
};

class Canvas {
  struct State {
    Point origin;
    float scale = 1, opacity = 1;
    std::uint32_t clip = 0;
    bool cropped = false, miniature = false;
    int layer = 0;
    std::uint8_t depth = 0;
    const Typesetter::Rewrite* rewrite = nullptr;
  };

 public:
  // Puts the canvas back as it was when it goes out of scope.
  class [[nodiscard]] Scope {
   public:
    Scope(Canvas& canvas, State next) : canvas_(&canvas), saved_(canvas.state_) { canvas.state_ = next; }
    Scope(Scope&& other) noexcept : canvas_(std::exchange(other.canvas_, nullptr)), saved_(other.saved_) {}
    ~Scope() {
      if (canvas_ != nullptr) canvas_->state_ = saved_;
    }

   private:
    Canvas* canvas_;
    State saved_;
  };

  // A picture of `width` by `height` pixels, with `scale` pixels to a unit.
  Canvas(Typesetter& typesetter, const Theme& theme, float width, float height, float scale);
  [[nodiscard]] const Theme& theme() const { return theme_; }
  [[nodiscard]] Rect bounds() const { return bounds_; }
  [[nodiscard]] const Picture& picture() const { return picture_; }
  [[nodiscard]] Fonts& fonts() const { return typesetter_.fonts(); }
  Picture finish();

  // Within the scope, (0, 0) lies at `origin` and a unit is `zoom` times as long.
  Scope transformed(Point origin, float zoom);
  Scope clipped(Rect area);
  // A clip for what scrolls or may be too long: text that it cuts is no layout fault.
  Scope cropped(Rect area);
  Scope hidden();  // Nothing shows, so that a layout can be run for its size alone.
  Scope faded(float opacity);
  Scope miniature();  // Text becomes soft bars, and nothing answers to the pointer.
  Scope raised();     // What is drawn here may cover text.
  // For a menu or a dialog: in the window's own units, and above even what is drawn later.
  Scope floating();
  // In place of the Terms switch. It must outlast the scope.
  Scope reworded(const Typesetter::Rewrite& rewrite);
  [[nodiscard]] std::uint8_t depth() const { return state_.depth; }
  [[nodiscard]] bool is_hidden() const { return picture_.clips[state_.clip].empty(); }
  [[nodiscard]] Rect to_pixels(Rect rect) const;
  [[nodiscard]] Point from_pixels(Point pixel) const { return (pixel - state_.origin) * (1 / state_.scale); }
  [[nodiscard]] Rect from_pixels(Rect pixels) const;
  [[nodiscard]] float pixel() const { return 1 / state_.scale; }  // Its side, in units.
  [[nodiscard]] bool visible(Rect rect) const;

  void box(Rect rect, Color color, float radius = 0);
  void outline(Rect rect, Color color, float radius = 0, float thickness = 1.25F);  // Inside `rect`.
  void card(Rect rect, Color ground, Color border, float radius = 7);
  void meter(Rect rect, float share, Color color);
  void disc(Point centre, float radius, Color color);
  void glow(Point centre, float radius, Color color);  // A disc with a halo.
  void line(Point from, Point to, Color color, float thickness = 1);
  void polyline(std::span<const Point> points, Color color, float thickness = 1);
  void curve(const Curve& curve, Color color, float thickness = 1, float until = 1);  // Up to this `t`.
  void polygon(std::initializer_list<Point> corners, Color color);                    // Convex and clockwise.
  void ribbon(const Curve& upper, const Curve& lower, Color color);  // Fills what lies between.
  void hatch(Rect rect, Color color, float pitch = 6);
  void icon(Icon icon, Point centre, float size, Color color);
  void image(Rect rect, Image image);
  void region(RegionId id, Rect rect, bool focusable = false);

  // One line, centred in the box's height. It shrinks a little to fit, then loses its end. Returns its width.
  float text(Rect box, std::string_view text, TextStyle style = {});
  // The first wording that fits, or nothing: this is how detail folds away.
  bool text_if_fits(Rect box, std::initializer_list<std::string_view> wordings, TextStyle style = {});
  // Wrapped, from the top of the box and whatever its height. Returns the height used.
  float paragraph(Rect box, std::string_view text, TextStyle style = {});
  float measure(std::string_view text, TextStyle style = {});
  float paragraph_height(float width, std::string_view text, TextStyle style = {});

 private:
  Shape* add(Shape::Kind kind, Rect pixels, Color color);  // Null if it would not show.
  State with_clip(Rect area);
  TextLine set(std::string_view text, const TextStyle& style);
  void add_points(Shape::Kind kind, std::span<const Point> points, Color color, float thickness);
  void place(Rect box, TextLine line, const TextStyle& style, bool elided = false);

  Typesetter& typesetter_;
  const Theme& theme_;
  Picture picture_;
  Rect bounds_;
  State state_;
  int layers_ = 0;
  float window_scale_;
  bool has_floating_ = false;
};

}  // namespace warpwalk
