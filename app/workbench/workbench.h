// The whole window as a function from input to a Picture. It needs no GL, so tests and `render` use it too.
#pragma once

#include "app/panels/panels.h"
#include "app/workbench/screen.h"

namespace warpwalk {

struct Viewport {
  float width = 1600, height = 900;  // In pixels.
  float density = 1;                 // Pixels for each of the desktop's own units.
};

class Workbench {
 public:
  explicit Workbench(Desk::Options options = {}) : desk(std::move(options)) {}

  Desk desk;
  UiMemory memory;

  Picture draw(Input input, Viewport viewport);
  // The stage and its caption alone, for a slide, at a fractional cycle. It moves nothing.
  Picture draw_slide(Viewport viewport, double time);
  // What the lesson's step shows, without its text.
  Picture draw_lesson_picture(Viewport viewport);
  [[nodiscard]] const LessonViewState& lesson_view() const { return state_.lesson; }
  [[nodiscard]] Fonts& fonts() { return typesetter_.fonts(); }
  [[nodiscard]] std::string title() const;

 private:
  void prepare();
  void draw_panels(const PanelContext& panel, Rect area);

  Typesetter typesetter_;
  std::optional<Vocabulary> vocabulary_;
  PanelState state_;
  std::map<std::string, std::unique_ptr<Screen>> screens_;
};

}  // namespace warpwalk
