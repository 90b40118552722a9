#include "render/stage/chip/bar_label.h"

#include "core/base/text.h"

namespace warpwalk {

void draw_bar_label(Canvas& canvas, Rect bar, std::string_view title, std::string_view detail, float width) {
  const Rect label = Rect{bar.x + 13, bar.y, width, bar.h}.with_height(std::clamp(bar.h - 8, 32.F, 39.F));
  canvas.text(label.row(0, 2), title, kBarTitle);
  canvas.text_if_fits(label.row(1, 2), {detail, before(detail, " · "), detail.substr(0, detail.rfind(' '))},
                      {font::kSmall, canvas.theme().muted});
}

}  // namespace warpwalk
