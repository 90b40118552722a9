// Paints a Picture with Dear ImGui's draw lists and OpenGL back end.
#pragma once

#include <memory>
#include <string>

#include "render/canvas/picture.h"

namespace warpwalk {

using GlFunction = void (*)();
using GlLoader = GlFunction (*)(const char* name);

// Belongs to the OpenGL 3.3 context that was current when it was made, and must be destroyed under it.
class Painter {
 public:
  Painter(Fonts& fonts, GlLoader loader);  // Throws InputError if the context is too old.
  ~Painter();

  void paint(const Picture& picture);        // Into the bound framebuffer.
  Image capture(const Picture& picture);     // Throws InputError if the driver cannot make one so large.
  [[nodiscard]] std::string driver() const;  // Its name, with the versions of OpenGL and Dear ImGui.

 private:
  class Backend;
  std::unique_ptr<Backend> backend_;
};

}  // namespace warpwalk
