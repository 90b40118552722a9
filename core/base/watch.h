// Lets a caller hear of something that happens deep inside the work that it starts on its own thread.
#pragma once

#include <functional>
#include <utility>

namespace warpwalk {

// While one lives, it hears of each Event that this thread announces.
template <class Event>
class Watch {
 public:
  explicit Watch(std::function<void(const Event&)> hear)
      : hear_(std::move(hear)), outer_(std::exchange(innermost(), this)) {}
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { innermost() = outer_; }

  static void announce(const Event& event) {
    if (innermost() != nullptr) innermost()->hear_(event);
  }

 private:
  static const Watch*& innermost() {
    thread_local const Watch* watch = nullptr;
    return watch;
  }

  std::function<void(const Event&)> hear_;
  const Watch* outer_;
};

}  // namespace warpwalk
