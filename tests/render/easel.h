// A small picture with no window, drawn again for each input.
#pragma once

#include <gtest/gtest.h>

#include "render/ui/ui.h"

namespace warpwalk {

class Easel : public testing::Test {
 protected:
  // Newer releases of ImGui take no click in their first picture.
  void SetUp() override {
    draw([](Ui&) {});
  }

  // As the window does, it follows input with a picture that has none.
  Picture draw(const std::function<void(Ui&)>& body, const Input& input = {}, float scale = 1) {
    if (input.has_events()) draw_once(body, input, scale);
    return draw_once(body, input.without_events(), scale);
  }

  Picture draw_once(const std::function<void(Ui&)>& body, const Input& input, float scale) {
    Canvas canvas(typesetter, dark_theme(), size.x * scale, size.y * scale, scale);
    Ui ui(canvas, memory, input);
    body(ui);
    tip = ui.finish();
    return canvas.finish();
  }

  static Input click(const Picture& picture, const RegionId& id) {
    return {.pointer = picture.region(id)->bounds.centre(), .pressed = true, .released = true};
  }

  Point size{400, 300};
  Typesetter typesetter;
  UiMemory memory;
  std::optional<Tip> tip;  // Of the last picture.
};

}  // namespace warpwalk
