// Two runs that play together, kept in step by time or by source line.
#pragma once

#include <array>

#include "app/compare_screen/compared_runs.h"
#include "core/session/player.h"

namespace warpwalk {

class PairedRuns {
 public:
  enum class Stepping : std::uint8_t { ByTime, ByLine };

  struct Pace {
    std::string_view name;
    double seconds_for_run, seconds_for_line;
  };
  static constexpr std::array<Pace, 4> kPaces{
      {{"Very slow", 180, 4}, {"Slow", 60, 2}, {"Steady", 20, 1}, {"Fast", 5, 0.25}}};

  struct Side {
    Player player;
    std::string label;  // Of its trial.

    [[nodiscard]] bool running() const { return player.frame().loaded && player.frame().errors.empty(); }
    [[nodiscard]] double hertz() const { return player.frame().preset().clock_mhz * 1e6; }
    [[nodiscard]] double seconds_at(Cycle cycle) const { return static_cast<double>(cycle) / hertz(); }
  };

  explicit PairedRuns(const std::function<void()>& wake) : sides{Side{Player(wake)}, Side{Player(wake)}} {}

  // Each side keeps what it showed, if that is still in the compared.
  void follow(const ComparedRuns& compared);
  [[nodiscard]] SideBySide described(View view) const;
  void restore(const SideBySide& kept, const ComparedRuns& compared);
  void choose(Side& side, std::size_t trial, const ComparedRuns& compared);
  // Call it before each picture, with the time on a steady clock.
  void tick(double seconds);

  void toggle_playing();  // From the start, if both have finished.
  void rewind();
  void step(Direction direction);
  // Takes each side to its own next access, say, or to its own block of that number, whatever the time there.
  void move_both(const Command& command);
  void seek(double moment);
  void set_stepping(Stepping stepping);

  // Moments and durations are in simulated seconds.
  [[nodiscard]] double moment() const { return moment_; }
  [[nodiscard]] double duration() const;
  [[nodiscard]] double cycle_of(const Side& side) const;  // The fractional one, for its stage.
  [[nodiscard]] const std::vector<Trial>& trials() const { return trials_; }
  [[nodiscard]] Stepping stepping() const { return stepping_; }
  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] bool moving() const;
  [[nodiscard]] bool settled() const;

  std::array<Side, 2> sides;
  std::size_t pace = 2;  // Indexes kPaces.

 private:
  void load(Side& side, std::size_t trial, const Setup& like);
  void send_to_both(const Command& command);
  void play_on(double seconds, double elapsed);
  void keep_time(Side& side) const;
  [[nodiscard]] double nearest_event(Direction direction) const;
  [[nodiscard]] bool finished() const;

  std::vector<Trial> trials_;
  std::uint64_t version_ = 0;
  Stepping stepping_ = Stepping::ByTime;
  bool playing_ = false;
  double moment_ = 0;
  double last_tick_ = 0, last_step_ = 0;
};

}  // namespace warpwalk
