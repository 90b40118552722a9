// Does one job at a time beside the window. A new job cancels the one before, so a dragged knob piles up no
// work.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/base/side_loop.h"

namespace warpwalk {

class BackgroundJob {
 public:
  using Finish = std::function<void()>;  // Takes the job's result in, on the owner's thread.
  using Job = std::function<Finish()>;   // It may throw only Cancelled and NotYet.

  // `wake` is called on another thread when a job is done. With none, `start` does the job itself.
  explicit BackgroundJob(std::function<void()> wake);
  ~BackgroundJob();

  void start(Job job);
  void cancel() { start({}); }
  bool collect();  // Calls the newest job's Finish, if that is due.
  [[nodiscard]] bool busy() const { return busy_; }

 private:
  class Loop;
  std::shared_ptr<Loop> loop_;
  std::optional<SideLoop> side_;
  bool busy_ = false;
};

}  // namespace warpwalk
