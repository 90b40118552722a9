#include "app/state/background_job.h"

#include <mutex>
#include <utility>

#include "core/base/cancel.h"

namespace warpwalk {

class BackgroundJob::Loop {
 public:
  explicit Loop(std::function<void()> wake) : wake_(std::move(wake)) {}

  void start(Job job) {
    const std::lock_guard lock(mutex_);
    finish_ = !wake_ && job ? job() : Finish{};
    if (!wake_) return;
    superseded_ = true;
    waiting_ = std::move(job);
  }

  Finish take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(finish_, {});
  }

  bool take_turn() {
    const CancelScope scope(superseded_);
    std::unique_lock lock(mutex_);
    Job job = std::exchange(waiting_, {});
    if (!job) return false;
    superseded_ = false;
    lock.unlock();
    Finish finish;
    try {
      finish = job();
    } catch (const Cancelled&) {
      finish = {};
    } catch (const NotYet&) {
      lock.lock();
      if (!superseded_) waiting_ = std::move(job);
      return superseded_;
    }
    lock.lock();
    if (superseded_) return true;
    finish_ = std::move(finish);
    wake_();
    return true;
  }

 private:
  std::function<void()> wake_;
  std::atomic<bool> superseded_ = false;
  std::mutex mutex_;
  Job waiting_;
  Finish finish_;
};

BackgroundJob::BackgroundJob(std::function<void()> wake) : loop_(std::make_shared<Loop>(wake)) {
  if (wake) side_.emplace([loop = loop_] { return loop->take_turn(); });
}
BackgroundJob::~BackgroundJob() { loop_->start({}); }

void BackgroundJob::start(Job job) {
  busy_ = job != nullptr;
  loop_->start(std::move(job));
  if (side_ && busy_) side_->poke();
}

bool BackgroundJob::collect() {
  const Finish finish = loop_->take();
  if (!finish) return false;
  busy_ = false;
  finish();
  return true;
}

}  // namespace warpwalk
