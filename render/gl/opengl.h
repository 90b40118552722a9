// All that differs between OpenGL 3.3 on the desktop and WebGL 2 in a browser.
#pragma once

#if defined(__EMSCRIPTEN__)
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

#include "render/gl/painter.h"

namespace warpwalk {

#if defined(__EMSCRIPTEN__)
inline constexpr const char* kShaderVersion = "#version 300 es";
inline bool load_opengl(GlLoader /*loader*/) { return true; }
#else
inline constexpr const char* kShaderVersion = "#version 330 core";
inline bool load_opengl(GlLoader loader) { return gladLoadGL(loader) >= GLAD_MAKE_VERSION(3, 3); }
#endif

}  // namespace warpwalk
