#include "app/platform/gl_window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <span>

namespace warpwalk {
namespace {

GLFWwindow* create_window(int width, int height) {
  if (width == 0) {
    int room_x = 1600, room_y = 900;
    float density = 1;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
      glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_x, &room_y);
      glfwGetMonitorContentScale(monitor, &density, nullptr);
    }
    width = std::min({static_cast<int>(1600 * density), room_x, room_y * 16 / 9});
    height = width * 9 / 16;
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  for (const int hint : {GLFW_VISIBLE, GLFW_AUTO_ICONIFY, GLFW_DEPTH_BITS, GLFW_STENCIL_BITS})
    glfwWindowHint(hint, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "warpwalk");
  GLFWwindow* window = glfwCreateWindow(width, height, "", nullptr, nullptr);
  if (window == nullptr)
    throw InputError(
        {}, "the display gives no OpenGL 3.3 window; install `libgl1-mesa-dri`, or use `warpwalk render`");
  glfwSetWindowSizeLimits(window, 640, 360, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return window;
}

// The projector, if the window was dragged there. Or else the primary one, or null.
GLFWmonitor* monitor_of(GLFWwindow* window) {
  int x = 0, y = 0, across = 0, down = 0;
  glfwGetWindowPos(window, &x, &y);
  glfwGetWindowSize(window, &across, &down);
  x += across / 2;
  y += down / 2;
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    int left = 0, top = 0, width = 0, height = 0;
    glfwGetMonitorWorkarea(monitor, &left, &top, &width, &height);
    if (x >= left && x < left + width && y >= top && y < top + height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

GlWindow::GlWindow(int width, int height, Fonts& fonts)
    : window_(create_window(width, height), glfwDestroyWindow),
      input_(window_.get()),
      painter_(fonts, glfwGetProcAddress) {}

GlWindow::~GlWindow() { glfwMakeContextCurrent(window_.get()); }  // For the painter, which goes first.

Painter& GlWindow::painter() {
  if (glfwGetCurrentContext() != window_.get()) glfwMakeContextCurrent(window_.get());
  return painter_;
}

void GlWindow::show() { glfwShowWindow(window_.get()); }

void GlWindow::show_away_from(const GlWindow& other) {
  constexpr int kMargin = 60;
  int count = 0, x = 0, y = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    if (monitor == monitor_of(other.window_.get())) continue;
    glfwGetMonitorPos(monitor, &x, &y);
    glfwSetWindowPos(window_.get(), x + kMargin, y + kMargin);
  }
  painter();
  glfwSwapInterval(0);  // Two windows that each wait for their screen would halve the rate of pictures.
  show();
}

void GlWindow::paint(const Picture& picture, const std::string& title) {
  painter().paint(picture);
  glfwSwapBuffers(window_.get());
  if (title != title_) glfwSetWindowTitle(window_.get(), (title_ = title).c_str());
}

void GlWindow::set_full_screen(bool full) {
  if (full == (glfwGetWindowMonitor(window_.get()) != nullptr)) return;
  auto& [x, y, width, height] = windowed_;
  if (!full) return glfwSetWindowMonitor(window_.get(), nullptr, x, y, width, height, GLFW_DONT_CARE);
  glfwGetWindowPos(window_.get(), &x, &y);
  glfwGetWindowSize(window_.get(), &width, &height);
  GLFWmonitor* monitor = monitor_of(window_.get());
  if (const GLFWvidmode* mode = monitor == nullptr ? nullptr : glfwGetVideoMode(monitor))
    glfwSetWindowMonitor(window_.get(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void GlWindow::copy(const std::string& text) { glfwSetClipboardString(window_.get(), text.c_str()); }

bool GlWindow::take_close_request() {
  const bool asked = glfwWindowShouldClose(window_.get()) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_.get(), GLFW_FALSE);
  return asked;
}

Viewport GlWindow::viewport() const {
  constexpr int kLeast = 16;
  int width = 0, height = 0;
  float density = 1;
  glfwGetFramebufferSize(window_.get(), &width, &height);
  glfwGetWindowContentScale(window_.get(), &density, nullptr);
  return {static_cast<float>(std::max(width, kLeast)), static_cast<float>(std::max(height, kLeast)), density};
}

}  // namespace warpwalk
