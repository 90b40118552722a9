#include "app/platform/window_input.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <optional>
#include <utility>

#include "core/base/text.h"
#include "render/canvas/fonts.h"
#include "render/canvas/utf8.h"

namespace warpwalk {
namespace {

std::optional<Key> named_key(int key) {
  constexpr std::pair<int, Key> kKeys[] = {{GLFW_KEY_LEFT, Key::Left},
                                           {GLFW_KEY_RIGHT, Key::Right},
                                           {GLFW_KEY_UP, Key::Up},
                                           {GLFW_KEY_DOWN, Key::Down},
                                           {GLFW_KEY_HOME, Key::Home},
                                           {GLFW_KEY_END, Key::End},
                                           {GLFW_KEY_PAGE_UP, Key::PageUp},
                                           {GLFW_KEY_PAGE_DOWN, Key::PageDown},
                                           {GLFW_KEY_ENTER, Key::Enter},
                                           {GLFW_KEY_KP_ENTER, Key::Enter},
                                           {GLFW_KEY_ESCAPE, Key::Escape},
                                           {GLFW_KEY_TAB, Key::Tab},
                                           {GLFW_KEY_BACKSPACE, Key::Backspace},
                                           {GLFW_KEY_DELETE, Key::Delete},
                                           {GLFW_KEY_F2, Key::F2},
                                           {GLFW_KEY_F3, Key::F3},
                                           {GLFW_KEY_F4, Key::F4},
                                           {GLFW_KEY_F5, Key::F5},
                                           {GLFW_KEY_F7, Key::F7},
                                           {GLFW_KEY_F8, Key::F8},
                                           {GLFW_KEY_F9, Key::F9},
                                           {GLFW_KEY_F10, Key::F10},
                                           {GLFW_KEY_F11, Key::F11}};
  for (const auto& [code, name] : kKeys)
    if (code == key) return name;
  return std::nullopt;
}

// The letter or sign on the key in the user's layout. Where that is not Latin, and in the row of digits, it
// is what a US keyboard has in its place.
Key writing_key(int key, int scancode) {
  if (key < GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT) return {};
  const char* label = is_digit(static_cast<char>(key)) ? nullptr : glfwGetKeyName(key, scancode);
  return static_cast<Key>(
      std::tolower(label != nullptr && label[0] != '\0' && label[1] == '\0' ? label[0] : key));
}

}  // namespace

WindowInput& WindowInput::of(GLFWwindow* window) {
  auto& input = *static_cast<WindowInput*>(glfwGetWindowUserPointer(window));
  input.changed_ = true;
  return input;
}

WindowInput::WindowInput(GLFWwindow* window) : window_(window) {
  glfwSetWindowUserPointer(window, this);
  glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
    const bool is_shift = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT;
    of(w).queue_.hold_shift(is_shift ? action != GLFW_RELEASE : (modifiers & GLFW_MOD_SHIFT) != 0);
    if (action == GLFW_PRESS || (action == GLFW_REPEAT && of(w).queue_.takes_repeats()))
      of(w).on_key(key, scancode, modifiers);
  });
  glfwSetCharCallback(window, [](GLFWwindow* w, unsigned letter) { of(w).on_letter(letter); });
  glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
    int width = 1, pixels = 1;
    glfwGetWindowSize(w, &width, nullptr);
    glfwGetFramebufferSize(w, &pixels, nullptr);
    of(w).queue_.move_pointer(Point{static_cast<float>(x), static_cast<float>(y)} *
                              (static_cast<float>(pixels) / static_cast<float>(std::max(width, 1))));
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
    if (entered == GLFW_FALSE) of(w).queue_.leave();
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int) {
    if (button == GLFW_MOUSE_BUTTON_LEFT) of(w).queue_.press_button(action == GLFW_PRESS, glfwGetTime());
  });
  glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
    of(w).queue_.turn_wheel({static_cast<float>(x), static_cast<float>(y)});
  });
  glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** files) {
    of(w).dropped_files.assign(files, files + count);
  });
  glfwSetFramebufferSizeCallback(window, [](GLFWwindow* w, int, int) { of(w); });
  glfwSetWindowContentScaleCallback(window, [](GLFWwindow* w, float, float) { of(w); });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { of(w); });
}

void WindowInput::on_key(int key, int scancode, int modifiers) {
  KeyPress press{.shift = (modifiers & GLFW_MOD_SHIFT) != 0,
                 .control = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0};
  typing_key_ = writing_key(key, scancode);
  if (const auto name = named_key(key)) {
    press.key = *name;
  } else if (press.control && typing_key_ != Key{}) {
    press.key = typing_key_;
    if (const char* clipboard = press.key == Key{'v'} ? glfwGetClipboardString(window_) : nullptr)
      press.text = clipboard;
  } else {
    return;  // If it types anything, that follows.
  }
  queue_.press_key(std::move(press));
}

void WindowInput::on_letter(char32_t letter) {
  const bool is_latin = letter < 0x80 && is_letter(static_cast<char>(letter));
  KeyPress press{.key = is_latin ? static_cast<Key>(std::tolower(static_cast<int>(letter))) : typing_key_,
                 .shift = queue_.is_shift_held()};
  append_letter(press.text, letter);
  queue_.press_key(std::move(press));
}

Input WindowInput::take(bool typing) {
  changed_ = false;
  return queue_.take(typing, glfwGetTime());
}

}  // namespace warpwalk
