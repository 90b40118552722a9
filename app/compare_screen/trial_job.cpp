#include "app/compare_screen/trial_job.h"

#include <mutex>
#include <set>
#include <utility>

namespace warpwalk {

struct TrialJob::Batch {
  std::atomic<bool> stopped = false;
  std::mutex mutex;
  std::vector<std::pair<std::size_t, TrialResult>> arrivals;
  std::set<std::size_t> arrived;  // A job that is postponed reports its first trials again.
};

TrialJob::TrialJob(std::function<void()> wake) : wake_(std::move(wake)), background_(wake_) {}

TrialJob::~TrialJob() { stop(); }

void TrialJob::start(std::vector<Trial> trials, const Setup& setup) {
  stop();
  results_.clear();
  done_ = 0;
  for (const Trial& trial : trials) results_.push_back({trial.label, trial.preset, "it is still running"});
  batch_ = std::make_shared<Batch>();
  const auto arrive = [batch = batch_, wake = wake_](std::size_t index, const TrialResult& result) {
    {
      const std::lock_guard lock(batch->mutex);
      if (batch->arrived.insert(index).second) batch->arrivals.emplace_back(index, result);
    }
    if (wake) wake();
  };
  const TrialOptions options{
      .prepare = {setup.build, setup.seed, setup.limits}, .stop = &batch_->stopped, .on_result = arrive};
  background_.start([all = std::move(trials), options] {
    run_trials(all, options);
    return BackgroundJob::Finish{};
  });
}

void TrialJob::stop() {
  if (batch_) batch_->stopped = true;
}

bool TrialJob::poll() {
  if (!batch_) return false;
  const std::lock_guard lock(batch_->mutex);
  for (auto& [index, result] : batch_->arrivals) results_[index] = std::move(result);
  done_ += batch_->arrivals.size();
  return !std::exchange(batch_->arrivals, {}).empty();
}

}  // namespace warpwalk
