#include "core/session/background.h"

#include <utility>

#include "core/scene/guessed_launch.h"

namespace warpwalk {

Background::Background(std::shared_ptr<const Loaded> loaded, const History& history,
                       std::uint32_t multiprocessor, std::shared_ptr<const CheckResults> earlier)
    : checks(earlier && earlier->complete ? std::move(earlier) : std::make_shared<const CheckResults>()),
      host(loaded),
      loaded_(std::move(loaded)),
      surveyor_(history.checkpoint_for(0).restore()),
      chip_(loaded_->plan->preset().multiprocessors),
      warps_(std::in_place, Seating(*loaded_->plan), multiprocessor, 0) {
  publish_survey();
}

bool Background::survey_more(History& history) {
  if (!surveyor_) return false;
  const bool traces = warps_ && !tracer_;
  std::vector<Observer*> observers{&chip_};
  if (traces) observers.push_back(&*warps_);
  survey_pace_.advance(*surveyor_, kNever, observers);
  history.offer(*surveyor_);
  const bool ended = surveyor_->run.ended();
  if (traces && (ended || warps_->full()))
    timeline = std::make_shared<const WarpTimeline>(*std::exchange(warps_, {}));
  if (ended) {
    publish_survey();
    surveyor_.reset();
  }
  return true;
}

bool Background::trace_more(const History& history, std::uint32_t multiprocessor) {
  if (abandoned_) return false;
  const Cycle now = history.cursor().run.now();
  const WarpTimeline* known = warps_ ? &*warps_ : timeline.get();
  const bool moved = known->multiprocessor != multiprocessor;
  const Checkpoint& nearest = history.checkpoint_for(now);
  const bool outside =
      now < known->from || (known->full() && now > known->until && nearest.cycle() > known->from);
  if (moved || outside) {
    tracer_ = (moved ? history.checkpoint_for(0) : nearest).restore();
    warps_.emplace(tracer_->recent.seating, multiprocessor, tracer_->run.now());
  }
  if (!tracer_) return false;
  trace_pace_.advance(*tracer_, kNever, {&*warps_});
  if (tracer_->run.ended() || warps_->full()) {
    timeline = std::make_shared<const WarpTimeline>(*std::exchange(warps_, {}));
    tracer_.reset();
  }
  return true;
}

bool Background::check_more() {
  constexpr std::uint64_t kSlice = 4096;
  if (checks->complete || abandoned_) return false;
  if (!checker_) {
    try {
      const auto written = as_written(loaded_);
      checker_.emplace(written->plan, written->memory, RunOptions{Mode::Cycles, true});
    } catch (const InputError& error) {
      checks = std::make_shared<const CheckResults>(CheckResults{.complete = true, .failure = error.what()});
      return true;
    }
  }
  checker_->work(kSlice);
  if (checker_->ended()) {
    checks = std::make_shared<const CheckResults>(
        CheckResults{true, with_guess_noted(loaded_->setup.scene, checker_->findings())});
    checker_.reset();
  }
  return true;
}

void Background::abandon() {
  publish();
  abandoned_ = true;
  host.abandon();
  surveyor_.reset();
  tracer_.reset();
  checker_.reset();
  if (!checks->complete)
    checks = std::make_shared<const CheckResults>(
        CheckResults{true, checks->findings, "The check was cancelled."});
}

void Background::publish() {
  if (abandoned_) return;
  if (surveyor_) publish_survey();
  if (warps_) timeline = std::make_shared<const WarpTimeline>(*warps_);
  if (checker_)
    checks = std::make_shared<const CheckResults>(
        CheckResults{false, with_guess_noted(loaded_->setup.scene, checker_->findings())});
}

void Background::publish_survey() {
  const Run& run = surveyor_->run;
  const auto by_instruction = run.counters_by_instruction();
  Survey result{.cycles = run.now(),
                .complete = run.ended(),
                .progress = static_cast<float>(run.device().blocks_finished) /
                            static_cast<float>(run.plan().launch.grid.volume()),
                .timeline = chip_,
                .by_instruction = {by_instruction.begin(), by_instruction.end()},
                .counters = run.counters(),
                .dram_bytes = run.machine().dram_read_bytes() + run.machine().dram_write_bytes()};
  if (run.ended()) {
    result.notes = run.notes();
    if (const auto bottleneck = run.bottleneck()) result.notes.insert(result.notes.begin(), *bottleneck);
  }
  survey = std::make_shared<const Survey>(std::move(result));
}

}  // namespace warpwalk
