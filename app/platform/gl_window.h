// A GLFW window that paints Pictures and gathers its input.
#pragma once

#include <array>

#include "app/main_window/main_window.h"
#include "app/platform/window_input.h"
#include "render/gl/painter.h"

namespace warpwalk {

class GlWindow {
 public:
  // It is hidden at first. A width of 0 suits the screen. Throws InputError if there is no OpenGL 3.3.
  GlWindow(int width, int height, Fonts& fonts);
  GlWindow(const GlWindow&) = delete;
  ~GlWindow();

  void show();
  void show_away_from(const GlWindow& other);  // On another monitor, if there is one.
  void paint(const Picture& picture, const std::string& title);
  void set_full_screen(bool full);
  void copy(const std::string& text);
  bool take_close_request();

  [[nodiscard]] Viewport viewport() const;
  [[nodiscard]] WindowInput& input() { return input_; }
  Painter& painter();  // With its context made current.

 private:
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  WindowInput input_;
  Painter painter_;
  std::string title_;
  std::array<int, 4> windowed_{};  // The place and size to go back to from the full screen.
};

}  // namespace warpwalk
