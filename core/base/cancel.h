// Lets one thread, or Ctrl+C, stop long work on another that has no loop of its own to ask in: a compile,
// say.
#pragma once

#include <atomic>
#include <exception>

namespace warpwalk {

// Not an InputError, so that nothing on the way out takes it for a fault of the input.
class Cancelled : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

// While it lives, setting `flag` cancels the work of the thread that made it.
class CancelScope {
 public:
  explicit CancelScope(const std::atomic<bool>& flag);
  CancelScope(const CancelScope&) = delete;
  ~CancelScope();

 private:
  const std::atomic<bool>* outer_;
};

// The same for SIGINT and SIGTERM, so that the work can tidy up before the program ends.
class CancelOnInterrupt {
 public:
  CancelOnInterrupt();
  CancelOnInterrupt(const CancelOnInterrupt&) = delete;
  ~CancelOnInterrupt();

 private:
  CancelScope scope_;
};

// Long work calls one of these often. In a browser, that is when the window gets its turn.
void let_others_work();
bool is_cancelled();
void throw_if_cancelled();

}  // namespace warpwalk
