// A lesson in place of the window's panels: its text on the left, and what the step shows on the right.
#pragma once

#include "app/course/lesson_fit.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

// For a state whose tutor is active.
class LessonView {
 public:
  void draw(const PanelContext& panel, Rect area);
  void draw_exhibit_alone(const PanelContext& panel, Rect area);  // As for a slide.
  [[nodiscard]] const LessonFit& fit() const { return fit_; }     // Of the last picture.

 private:
  void begin_picture(const PanelContext& panel);
  void draw_text_pane(const PanelContext& panel, Rect area);

  LessonFit fit_;
  const LessonStep* shown_step_ = nullptr;
  std::pair<std::size_t, float> shown_text_;  // The step, and the height of its text.
};

}  // namespace warpwalk
