#include "core/base/side_loop.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace warpwalk {

class SideLoop::Runner {
 public:
  explicit Runner(std::function<bool()> turn) : turn_(std::move(turn)) {}

  void poke() {
    const std::lock_guard lock(mutex_);
    poked_ = true;
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& token) { serve(token); });
    changed_.notify_one();
  }

 private:
  void serve(const std::stop_token& token) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, token, [&] { return std::exchange(poked_, false); })) {
      lock.unlock();
      while (!token.stop_requested() && turn_()) {
      }
      lock.lock();
    }
  }

  std::function<bool()> turn_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool poked_ = false;
  std::jthread thread_;
};

SideLoop::SideLoop(std::function<bool()> turn) : runner_(std::make_shared<Runner>(std::move(turn))) {}
SideLoop::~SideLoop() = default;
void SideLoop::poke() { runner_->poke(); }

void give_way() {}

}  // namespace warpwalk
