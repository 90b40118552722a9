#include "app/main_window/input_queue.h"

#include <cmath>
#include <utility>

namespace warpwalk {

void InputQueue::leave() {
  if (!down_) pointer_ = {-1, -1};
}

void InputQueue::press_button(bool down, double seconds) {
  events_.push_back({down ? Event::Kind::Press : Event::Kind::Release, pointer_, {}, seconds});
}

Input InputQueue::take(bool typing, double seconds) {
  constexpr double kDoubleClickSeconds = 0.35;
  Input input{.pointer = pointer_, .shift = shift_, .wheel = std::exchange(wheel_, {}), .seconds = seconds};
  while (!events_.empty()) {
    Event event = std::move(events_.front());
    events_.pop_front();
    if (event.kind == Event::Kind::Key) {
      const bool letter = !event.key.text.empty() && !event.key.control;
      input.keys.push_back(std::move(event.key));
      if (typing && letter && !events_.empty() && !events_.front().key.text.empty() &&
          !events_.front().key.control)
        continue;
      break;
    }
    input.pointer = event.pointer;
    input.pressed = down_ = event.kind == Event::Kind::Press;
    input.released = !down_;
    if (down_) {
      const Point moved = event.pointer - std::exchange(last_press_, event.pointer);
      input.double_click =
          event.seconds - std::exchange(last_press_seconds_, event.seconds) < kDoubleClickSeconds &&
          std::hypot(moved.x, moved.y) < 6;
    }
    break;
  }
  input.down = down_;
  return input;
}

}  // namespace warpwalk
