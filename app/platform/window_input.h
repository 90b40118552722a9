// Gathers GLFW's callbacks into an Input for each picture, so that no quick press is lost.
#pragma once

#include <deque>

#include "render/canvas/input.h"

struct GLFWwindow;

namespace warpwalk {

class WindowInput {
 public:
  explicit WindowInput(GLFWwindow* window);
  WindowInput(const WindowInput&) = delete;

  [[nodiscard]] bool changed() const { return changed_ || !events_.empty(); }
  // Holds at most one click or key, since what comes next may depend on what that one does. While `typing`,
  // it holds any number of letters.
  Input take(bool typing);
  std::vector<std::string> dropped_files;

 private:
  struct Event {
    enum class Kind : std::uint8_t { Press, Release, Key } kind;
    Point pointer;
    KeyPress key;
    double seconds = 0;
  };

  static WindowInput& of(GLFWwindow* window);
  void on_key(int key, int scancode, int modifiers);
  void on_letter(char32_t letter);

  GLFWwindow* window_;
  std::deque<Event> events_;
  Point pointer_{-1, -1}, wheel_, last_press_;
  double last_press_seconds_ = -1;
  Key typing_key_{};  // The last that went down.
  bool down_ = false, shift_ = false, changed_ = true;
};

}  // namespace warpwalk
