// The whole window as a function from input to a Picture. It needs no GL, so tests and `render` use it too.
#pragma once

#include "app/course/lesson_view.h"
#include "app/workbench/file_chooser.h"
#include "app/workbench/screens.h"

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
  [[nodiscard]] const LessonFit& lesson_fit() const { return lesson_view_.fit(); }
  [[nodiscard]] Fonts& fonts() { return typesetter_.fonts(); }

 private:
  Canvas begin_picture(Viewport viewport, float scale);
  void draw_window(const PanelContext& panel);
  void draw_main_area(const PanelContext& panel, Rect area);
  Picture draw_still(Viewport viewport, float scale, const std::function<void(const PanelContext&)>& draw);

  Typesetter typesetter_;
  std::optional<Vocabulary> vocabulary_;
  PanelState state_;
  LessonView lesson_view_;
  std::optional<FileChooser> chooser_;
  std::map<std::string, Screen> screens_;
};

}  // namespace warpwalk
