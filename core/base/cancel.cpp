#include "core/base/cancel.h"

#include <csignal>
#include <utility>

#include "core/base/side_loop.h"

namespace warpwalk {
namespace {

thread_local const std::atomic<bool>* cancel_flag = nullptr;
std::atomic<bool> was_interrupted = false;

void handle_interrupts(void (*handler)(int)) {
  for (const int number : {SIGINT, SIGTERM}) static_cast<void>(std::signal(number, handler));
}

}  // namespace

CancelScope::CancelScope(const std::atomic<bool>& flag) : outer_(std::exchange(cancel_flag, &flag)) {}
CancelScope::~CancelScope() { cancel_flag = outer_; }

CancelOnInterrupt::CancelOnInterrupt() : scope_(was_interrupted) {
  was_interrupted = false;
  handle_interrupts([](int) { was_interrupted = true; });
}
CancelOnInterrupt::~CancelOnInterrupt() { handle_interrupts(SIG_DFL); }

void let_others_work() {
  // They have flags of their own.
  const std::atomic<bool>* own = std::exchange(cancel_flag, nullptr);
  give_way();
  cancel_flag = own;
}

bool is_cancelled() {
  let_others_work();
  return cancel_flag != nullptr && *cancel_flag;
}

void throw_if_cancelled() {
  if (is_cancelled()) throw Cancelled();
}

}  // namespace warpwalk
