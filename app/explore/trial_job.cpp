#include "app/explore/trial_job.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace warpwalk {

// One thread takes the newest batch each time it is free, so a dragged slider never piles up work.
class TrialJob::Runner {
 public:
  using Arrivals = std::vector<std::pair<std::size_t, TrialResult>>;

  explicit Runner(std::function<void()> wake) : wake_(std::move(wake)) {}
  Runner(const Runner&) = delete;
  ~Runner() { stop(); }

  void start(std::vector<Trial> trials, const PrepareOptions& options) {
    stop();
    auto batch = std::make_shared<Batch>(std::move(trials), options);
    {
      const std::lock_guard lock(mutex_);
      newest_ = batch;
    }
    if (!wake_) return run(*batch);
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& token) { serve(token); });
    changed_.notify_one();
  }

  void stop() {
    if (newest_) newest_->stopped = true;
  }

  Arrivals take() {
    const std::lock_guard lock(mutex_);
    return newest_ ? std::exchange(newest_->arrivals, {}) : Arrivals{};
  }

 private:
  struct Batch {
    Batch(std::vector<Trial> all, const PrepareOptions& how) : trials(std::move(all)), options(how) {}
    std::vector<Trial> trials;
    PrepareOptions options;
    std::atomic<bool> stopped = false;
    Arrivals arrivals;
  };

  void run(Batch& batch) {
    const auto arrive = [&](std::size_t index, const TrialResult& result) {
      {
        const std::lock_guard lock(mutex_);
        batch.arrivals.emplace_back(index, result);
      }
      if (wake_) wake_();
    };
    run_trials(batch.trials, {.prepare = batch.options, .stop = &batch.stopped, .on_result = arrive});
  }

  void serve(const std::stop_token& token) {
    for (std::shared_ptr<Batch> batch;;) {
      std::unique_lock lock(mutex_);
      if (!changed_.wait(lock, token, [&] { return newest_ != batch; })) return;
      batch = newest_;
      lock.unlock();
      run(*batch);
    }
  }

  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::shared_ptr<Batch> newest_;  // Only the owner's thread writes it.
  std::jthread thread_;
};

TrialJob::TrialJob(std::function<void()> wake) : runner_(std::make_unique<Runner>(std::move(wake))) {}

TrialJob::~TrialJob() = default;

void TrialJob::start(std::vector<Trial> trials, const Setup& setup) {
  results_.clear();
  done_ = 0;
  for (const Trial& trial : trials) results_.push_back({trial.label, trial.preset, "it is still running"});
  runner_->start(std::move(trials), {setup.build, setup.seed, setup.limits});
}

void TrialJob::stop() { runner_->stop(); }

bool TrialJob::poll() {
  Runner::Arrivals arrivals = runner_->take();
  for (auto& [index, result] : arrivals) results_[index] = std::move(result);
  done_ += arrivals.size();
  return !arrivals.empty();
}

}  // namespace warpwalk
