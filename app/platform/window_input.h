// Feeds GLFW's callbacks to an InputQueue.
#pragma once

#include "app/main_window/input_queue.h"

struct GLFWwindow;

namespace warpwalk {

class WindowInput {
 public:
  explicit WindowInput(GLFWwindow* window);
  WindowInput(const WindowInput&) = delete;

  [[nodiscard]] bool changed() const { return changed_ || !queue_.is_empty(); }
  Input take(bool typing);
  std::vector<std::string> dropped_files;

 private:
  static WindowInput& of(GLFWwindow* window);
  void on_key(int key, int scancode, int modifiers);
  void on_letter(char32_t letter);

  GLFWwindow* window_;
  InputQueue queue_;
  Key typing_key_{};  // The last that went down.
  bool changed_ = true;
};

}  // namespace warpwalk
