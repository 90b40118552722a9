// A Canvas whose regions answer to the pointer. It has no controls; those are in render/ui.
#pragma once

#include <optional>

#include "render/canvas/canvas.h"
#include "render/canvas/input.h"

namespace warpwalk {

struct Touch {
  bool hovered = false, pressed = false, held = false, clicked = false, double_clicked = false;
  bool focused = false;
  Point pointer, drag;  // In the canvas's present units; `drag` is the motion since the last picture.
};

// What hovering shows. `term` is the id of a glossary entry, whose card leads.
struct Tip {
  std::string text;
  std::string term;
  std::vector<std::vector<std::string>> table;  // Below the text. The first cell of each row is its label.
};

// What a Surface remembers from one picture to the next.
struct SurfaceMemory {
  std::vector<Region> regions;
  RegionId held, hovered;
  bool dragged = false;
  Point press, pointer;
  std::optional<double> hovered_since = 0;  // Nothing while tips are put away.
  std::optional<double> redraw_at;          // Set by a picture, for its owner to act on.
};

class Surface {
 public:
  struct Explained {
    RegionId id;
    std::string term;
    Rect pixels;
  };

  Surface(Canvas& target, SurfaceMemory& memory, Input input);
  // Returns the tip that is due, for the owner to draw.
  std::optional<Tip> finish_pointing();

  Canvas& canvas;
  const Theme& theme;

  [[nodiscard]] const Input& input() const { return input_; }
  void redraw_in(double seconds = 0);

  // Makes a rectangle answer to the pointer. Later ones lie on top.
  Touch touch(const RegionId& id, Rect area);
  Point take_wheel(Rect area);  // Nothing unless the pointer is in the area, with nothing floating over it.
  // How far the pointer has moved since the last picture, in the canvas's present units.
  [[nodiscard]] Point drag() const { return canvas.from_pixels(motion_) - canvas.from_pixels(Point{}); }
  [[nodiscard]] const RegionId* dragged_region() const;  // Null unless the pointer drags one.

  void tip(const Touch& touch, Tip tip);
  // A part of the picture that only explains itself.
  void explain(const RegionId& id, Rect area, Tip tip);
  // The parts drawn so far that name a glossary entry.
  [[nodiscard]] const std::vector<Explained>& explained() const { return explained_; }

 protected:
  [[nodiscard]] Touch touch_of(const RegionId& id) const;

  Input input_;
  Region hot_;  // Under the pointer in the last picture.

 private:
  void track_hover();
  void track_buttons();

  SurfaceMemory& pointing_;
  RegionId clicked_;
  Point motion_;
  std::optional<Tip> tip_;
  std::vector<Explained> explained_;
};

}  // namespace warpwalk
