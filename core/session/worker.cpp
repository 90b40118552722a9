#include "core/session/worker.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <utility>

#include "core/base/cancel.h"
#include "core/session/session.h"

namespace warpwalk {
namespace {

bool is_jump(const Command& command) {
  const auto* seek = std::get_if<command::Seek>(&command);
  return seek != nullptr && !seek->heed_stops;
}

}  // namespace

class Worker::Loop {
 public:
  explicit Loop(std::function<void()> wake) : wake_(std::move(wake)), session_(new_session()) {
    state_.frame = session_.frame();
  }

  void close() {
    const std::lock_guard lock(mutex_);
    closing_ = interrupted_ = stops_compiling_ = true;
  }

  void send(Command command) {
    if (!wake_) {
      session_.apply(command);
      session_.finish_work();
      state_.frame = session_.frame();
      return;
    }
    const std::lock_guard lock(mutex_);
    const bool replaces = is_jump(command) || std::holds_alternative<command::Load>(command);
    if (replaces && !queue_.empty() && queue_.back().index() == command.index()) queue_.pop_back();
    if (is_load(command)) {
      if (!state_.loading) interrupted_ = true;
      stops_compiling_ = state_.loading = true;
    }
    state_.settled = false;
    queue_.push_back(std::move(command));
  }

  void cancel() {
    const std::lock_guard lock(mutex_);
    abandons_ = state_.settled && state_.working;
    interrupted_ = stops_compiling_ = true;
    queue_.clear();
  }

  State state() {
    const std::lock_guard lock(mutex_);
    State state = state_;
    state.reached = reached_;
    return state;
  }

  bool take_turn() {
    const CancelScope scope(stops_compiling_);
    std::unique_lock lock(mutex_);
    if (closing_ || (state_.settled && !state_.working)) return false;
    Turn turn{.owes_frame = !state_.settled};
    if (!queue_.empty()) {
      turn.command = std::move(queue_.front());
      queue_.pop_front();
    }
    const bool abandons = std::exchange(abandons_, false);
    interrupted_ = stops_compiling_ = false;
    lock.unlock();
    if (abandons) session_.abandon_work();
    auto frame = carry_out(turn);
    lock.lock();
    state_.working = turn.working;
    if (turn.is_postponed && turn.command && !stops_compiling_) {
      queue_.push_front(*std::move(turn.command));
    } else if (frame && !closing_) {
      state_.frame = std::move(frame);
      state_.settled = queue_.empty();
      state_.loading = std::any_of(queue_.begin(), queue_.end(), is_load);
      wake_();
    }
    return !turn.is_postponed || (!turn.command && !queue_.empty());
  }

 private:
  struct Turn {
    std::optional<Command> command;  // Until it is done.
    bool owes_frame = false, working = true, is_postponed = false;
  };
  using Clock = std::chrono::steady_clock;

  Session new_session() {
    return Session({}, [this](Cycle cycle) {
      reached_ = cycle;
      let_others_work();
      return !interrupted_;
    });
  }

  // Carries out a command or a little background work, and returns a frame if one is due.
  std::shared_ptr<const Frame> carry_out(Turn& turn) {
    using namespace std::chrono_literals;
    try {
      if (turn.command) session_.apply(*turn.command);
      // A small run is surveyed at once, so that its first picture is whole; a playing one still gets a
      // share.
      const auto deadline = Clock::now() + (turn.command && is_load(*turn.command) ? 40ms : 0ms);
      turn.command.reset();
      do turn.working = session_.work();
      while (turn.working && Clock::now() < deadline);
      const bool fresh = Clock::now() - published_ > 300ms;
      if (fresh) published_ = Clock::now();
      return session_.take_news() || turn.owes_frame || fresh || !turn.working ? session_.frame(fresh)
                                                                               : nullptr;
    } catch (const NotYet&) {
      turn.is_postponed = true;
      return session_.frame();
    } catch (const Cancelled&) {
      return session_.frame();
    } catch (const std::bad_alloc&) {
      session_ = new_session();
      turn.working = false;
      return std::make_shared<const Frame>(
          Frame{.errors = {{{}, "this computer has too little memory for the run"}}});
    }
  }

  std::function<void()> wake_;
  Session session_;
  Clock::time_point published_;
  std::atomic<bool> interrupted_ = false, stops_compiling_ = false;
  std::atomic<Cycle> reached_ = 0;

  std::mutex mutex_;  // Guards what follows.
  std::deque<Command> queue_;
  State state_;
  bool closing_ = false, abandons_ = false;
};

Worker::Worker(std::function<void()> wake) : loop_(std::make_shared<Loop>(wake)) {
  if (wake) side_.emplace([loop = loop_] { return loop->take_turn(); });
}
Worker::~Worker() { loop_->close(); }

void Worker::send(Command command) {
  loop_->send(std::move(command));
  if (side_) side_->poke();
}

void Worker::cancel() {
  if (!side_) return;  // Nothing is ever left to do.
  loop_->cancel();
  side_->poke();
}

Worker::State Worker::state() const { return loop_->state(); }

}  // namespace warpwalk
