#include "app/compare_screen/paired_runs.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace warpwalk {

void PairedRuns::load(Side& side, std::size_t trial, const Setup& like) {
  auto setup = std::make_shared<Setup>(like);
  setup->scene = trials_[trial].scene;
  setup->custom_preset = trials_[trial].preset;
  side.label = trials_[trial].label;
  side.player.send(command::Load{std::move(setup), false});
}

void PairedRuns::follow(const ComparedRuns& compared) {
  if (std::exchange(version_, compared.version()) == compared.version()) return;
  trials_ = compared.trials();
  const auto position = [&](const Side& side) -> std::size_t {
    return std::ranges::find(trials_, side.label, &Trial::label) - trials_.begin();
  };
  const std::size_t left = position(sides[0]) % trials_.size();
  const std::size_t right = position(sides[1]) < trials_.size() && position(sides[1]) != left
                                ? position(sides[1])
                                : (left + 1) % trials_.size();
  load(sides[0], left, compared.setup());
  load(sides[1], right, compared.setup());
  rewind();
}

SideBySide PairedRuns::described(View view) const {
  return {{sides[0].label, sides[1].label},
          view,
          stepping_ == Stepping::ByLine,
          {sides[0].player.frame().now, sides[1].player.frame().now}};
}

void PairedRuns::restore(const SideBySide& kept, const ComparedRuns& compared) {
  for (std::size_t index = 0; index < sides.size(); ++index) sides[index].label = kept.labels[index];
  version_ = 0;
  follow(compared);
  stepping_ = kept.by_line ? Stepping::ByLine : Stepping::ByTime;
  for (std::size_t index = 0; index < sides.size(); ++index) {
    const Preset& gpu = *std::ranges::find(trials_, sides[index].label, &Trial::label)->preset;
    sides[index].player.send(command::Seek{kept.cycles[index]});
    moment_ = std::max(moment_, static_cast<double>(kept.cycles[index]) / (gpu.clock_mhz * 1e6));
  }
}

void PairedRuns::choose(Side& side, std::size_t trial, const ComparedRuns& compared) {
  load(side, trial, compared.setup());
  rewind();
}

void PairedRuns::send_to_both(const Command& command) {
  for (Side& side : sides) side.player.send(command);
}

void PairedRuns::toggle_playing() {
  if (!playing_ && finished()) rewind();
  playing_ = !playing_;
}

void PairedRuns::rewind() {
  moment_ = 0;
  playing_ = false;
  send_to_both(command::Seek{0});
}

void PairedRuns::step(Direction direction) {
  playing_ = false;
  if (stepping_ == Stepping::ByLine)
    send_to_both(command::Step{direction, StepUnit::Line});
  else
    moment_ = nearest_event(direction);
}

void PairedRuns::move_both(const Command& command) {
  stepping_ = Stepping::ByLine;
  playing_ = false;
  send_to_both(command);
}

void PairedRuns::seek(double moment) {
  stepping_ = Stepping::ByTime;
  playing_ = false;
  moment_ = moment;
}

void PairedRuns::set_stepping(Stepping stepping) {
  stepping_ = stepping;
  rewind();
}

double PairedRuns::duration() const {
  double longest = 0;
  for (const Side& side : sides)
    if (side.running()) longest = std::max(longest, side.seconds_at(side.player.frame().last_cycle()));
  return longest;
}

bool PairedRuns::settled() const {
  return std::ranges::all_of(sides, [](const Side& side) { return side.player.state().settled; });
}

bool PairedRuns::finished() const {
  return std::ranges::all_of(sides,
                             [](const Side& side) { return !side.running() || side.player.frame().ended(); });
}

bool PairedRuns::moving() const {
  return playing_ || std::ranges::any_of(sides, [](const Side& side) { return side.player.moving(); });
}

double PairedRuns::cycle_of(const Side& side) const {
  if (stepping_ == Stepping::ByLine) return side.player.time();
  const auto now = static_cast<double>(side.player.frame().now);
  return std::clamp(moment_ * side.hertz(), std::max(0.0, now - 1), now);
}

// The nearest moment at which either side does something.
double PairedRuns::nearest_event(Direction direction) const {
  const bool forward = direction == Direction::Forward;
  double nearest = forward ? duration() : 0;
  for (const Side& side : sides) {
    if (!side.running()) continue;
    const Frame& frame = side.player.frame();
    if (forward && !frame.ended()) {
      const Cycle next = std::clamp(frame.next_event, frame.now, frame.last_cycle());
      nearest = std::min(nearest, side.seconds_at(next + 1));
    } else if (!forward && frame.now > 0) {
      const double last = side.seconds_at(std::min(frame.recent.last_event + 1, frame.now));
      nearest = std::max(nearest, last < moment_ ? last : side.seconds_at(frame.now - 1));
    }
  }
  return nearest;
}

void PairedRuns::keep_time(Side& side) const {
  if (!side.running() || !side.player.state().settled) return;
  const Frame& frame = side.player.frame();
  const auto wanted = static_cast<Cycle>(std::max(0.0, std::ceil(moment_ * side.hertz() - 1e-4)));
  if (wanted < frame.now || (wanted > frame.now && !frame.ended())) side.player.send(command::Seek{wanted});
}

// It holds back for a side that cannot keep up.
void PairedRuns::play_on(double seconds, double elapsed) {
  constexpr double kPatience = 0.2;
  if (settled() && finished()) {
    playing_ = false;
  } else if (stepping_ == Stepping::ByTime) {
    if (std::ranges::all_of(sides,
                            [](const Side& side) { return side.player.seconds_waiting() < kPatience; }))
      moment_ = std::min(duration(), moment_ + elapsed * duration() / kPaces[pace].seconds_for_run);
  } else if (settled() && seconds - last_step_ >= kPaces[pace].seconds_for_line) {
    last_step_ = seconds;
    send_to_both(command::Step{Direction::Forward, StepUnit::Line});
  }
}

void PairedRuns::tick(double seconds) {
  constexpr double kLongestStep = 0.1;
  const double elapsed = std::clamp(seconds - std::exchange(last_tick_, seconds), 0.0, kLongestStep);
  if (playing_) play_on(seconds, elapsed);
  for (Side& side : sides) {
    side.player.tick(seconds);
    if (stepping_ == Stepping::ByTime) keep_time(side);
    side.player.tick(seconds);  // Takes the frame of that seek, if it is there already.
  }
}

}  // namespace warpwalk
