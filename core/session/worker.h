// Runs a Session in a SideLoop, so that the window never waits.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/base/side_loop.h"
#include "core/session/frame.h"

namespace warpwalk {

class Worker {
 public:
  struct State {
    std::shared_ptr<const Frame> frame;  // Never null.
    bool settled = true;                 // The frame shows the effect of every command sent.
    bool loading = false;                // It is compiling.
    bool working = false;                // The survey or the checks go on.
    Cycle reached = 0;                   // By the command in progress.
  };

  // `wake` is called on the worker's thread after each new frame. With none there is no thread, and each
  // command and all the work that follows it is done before `send` returns.
  explicit Worker(std::function<void()> wake);
  ~Worker();

  // A seek replaces a seek that is still waiting, and a load replaces a load, even one that is compiling.
  void send(Command command);
  // Stops the command in progress and drops those that wait; with none, stops the background work.
  void cancel();
  [[nodiscard]] State state() const;

 private:
  class Loop;
  std::shared_ptr<Loop> loop_;
  std::optional<SideLoop> side_;
};

}  // namespace warpwalk
