// Pixels with no display, through EGL.
#pragma once

#include <memory>
#include <string>

#include "render/gl/painter.h"

namespace warpwalk {

class Offscreen {
 public:
  explicit Offscreen(Fonts& fonts);  // Throws InputError if EGL gives no OpenGL 3.3 context.
  ~Offscreen();
  Painter& painter() { return *painter_; }

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
  std::unique_ptr<Painter> painter_;
};

// Writes an SVG or a PNG, by the name's ending. With no `painter`, a PNG is painted off screen.
void save_picture(const Picture& picture, const std::string& file, Fonts& fonts, Painter* painter = nullptr);

}  // namespace warpwalk
