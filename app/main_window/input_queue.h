// Gathers a window system's events into an Input for each picture, so that no quick press is lost.
#pragma once

#include <deque>

#include "render/canvas/input.h"

namespace warpwalk {

class InputQueue {
 public:
  void move_pointer(Point pixels) { pointer_ = pixels; }
  void leave();  // The pointer has left the window.
  void press_button(bool down, double seconds);
  void turn_wheel(Point notches) { wheel_ = wheel_ + notches; }
  void hold_shift(bool held) { shift_ = held; }
  void press_key(KeyPress press) { events_.push_back({Event::Kind::Key, pointer_, std::move(press)}); }

  [[nodiscard]] bool is_shift_held() const { return shift_; }
  [[nodiscard]] bool is_empty() const { return events_.empty(); }
  // A held key should repeat no faster than pictures are drawn.
  [[nodiscard]] bool takes_repeats() const { return events_.size() < 2; }

  // Holds at most one click or key, since what comes next may depend on what that one does. While `typing`,
  // it holds any number of letters.
  Input take(bool typing, double seconds);

 private:
  struct Event {
    enum class Kind : std::uint8_t { Press, Release, Key } kind;
    Point pointer;
    KeyPress key;
    double seconds = 0;
  };

  std::deque<Event> events_;
  Point pointer_{-1, -1}, wheel_, last_press_;
  double last_press_seconds_ = -1;
  bool down_ = false, shift_ = false;
};

}  // namespace warpwalk
