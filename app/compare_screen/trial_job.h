// Trials that run beside the window, whose results come in one by one.
#pragma once

#include <memory>

#include "app/state/background_job.h"
#include "core/compare/trials.h"
#include "core/session/command.h"

namespace warpwalk {

class TrialJob {
 public:
  // `wake` is called on another thread after each result. With none, `start` does all the work itself.
  explicit TrialJob(std::function<void()> wake);
  ~TrialJob();

  // Abandons the trials before, without waiting for them. The setup gives the build, the seed and the limits.
  void start(std::vector<Trial> trials, const Setup& setup);
  void stop();
  // Takes in what has arrived, and returns whether there was anything.
  bool poll();

  // One for each trial. Those still running count as refused.
  [[nodiscard]] const std::vector<TrialResult>& results() const { return results_; }
  [[nodiscard]] std::size_t done() const { return done_; }
  [[nodiscard]] bool busy() const { return done_ < results_.size(); }

 private:
  struct Batch;

  std::function<void()> wake_;
  std::shared_ptr<Batch> batch_;
  BackgroundJob background_;
  std::vector<TrialResult> results_;
  std::size_t done_ = 0;
};

}  // namespace warpwalk
