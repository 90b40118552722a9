#include "app/state/background_job.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "core/base/cancel.h"

namespace warpwalk {

class BackgroundJob::Loop {
 public:
  explicit Loop(std::function<void()> wake) : wake_(std::move(wake)) {}
  Loop(const Loop&) = delete;
  ~Loop() { start({}); }

  void start(Job job) {
    const std::lock_guard lock(mutex_);
    finish_ = !wake_ && job ? job() : Finish{};
    if (!wake_) return;
    superseded_ = true;
    waiting_ = std::move(job);
    if (waiting_ && !thread_.joinable())
      thread_ = std::jthread([this](const std::stop_token& token) { serve(token); });
    changed_.notify_one();
  }

  Finish take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(finish_, {});
  }

 private:
  void serve(const std::stop_token& token) {
    const CancelScope scope(superseded_);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, token, [&] { return waiting_ != nullptr; })) {
      const Job job = std::exchange(waiting_, {});
      superseded_ = false;
      lock.unlock();
      Finish finish;
      try {
        finish = job();
      } catch (const Cancelled&) {
        finish = {};
      }
      lock.lock();
      if (superseded_) continue;
      finish_ = std::move(finish);
      wake_();
    }
  }

  std::function<void()> wake_;
  std::atomic<bool> superseded_ = false;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  Job waiting_;
  Finish finish_;
  std::jthread thread_;
};

BackgroundJob::BackgroundJob(std::function<void()> wake) : loop_(std::make_unique<Loop>(std::move(wake))) {}
BackgroundJob::~BackgroundJob() = default;

void BackgroundJob::start(Job job) {
  busy_ = job != nullptr;
  loop_->start(std::move(job));
}

bool BackgroundJob::collect() {
  const Finish finish = loop_->take();
  if (!finish) return false;
  busy_ = false;
  finish();
  return true;
}

}  // namespace warpwalk
