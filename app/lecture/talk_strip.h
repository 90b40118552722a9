// The strip of a talk's steps, with the buttons that change them.
#pragma once

#include "app/lecture/step_pictures.h"
#include "app/panels/panel_context.h"

namespace warpwalk {

class TalkStrip {
 public:
  static constexpr float kHeight = 132;
  void draw(const PanelContext& panel, Rect area, StepPictures& pictures);  // For an active talk.

 private:
  void scroll_steps(const PanelContext& panel, Rect area, std::size_t fitting);

  std::size_t first_ = 0, shown_current_ = 0;
};

}  // namespace warpwalk
