// Two live stages under one transport, kept in step by time or by source line.
#pragma once

#include <array>

#include "app/explore/lineup.h"
#include "core/session/player.h"
#include "render/stage/stage.h"

namespace warpwalk {

class LiveTab {
 public:
  explicit LiveTab(const std::function<void()>& wake) : sides_{Side(wake, 1), Side(wake, 2)} {}
  void draw(Ui& ui, Rect area, const Lineup& lineup);

 private:
  struct Side {
    Side(const std::function<void()>& wake, std::uint64_t id) : player(wake), stage{.id = id} {}
    [[nodiscard]] bool running() const { return player.frame().loaded && player.frame().errors.empty(); }
    [[nodiscard]] double hertz() const { return player.frame().preset().clock_mhz * 1e6; }
    [[nodiscard]] double seconds_at(Cycle cycle) const { return static_cast<double>(cycle) / hertz(); }

    Player player;
    StageState stage;
    std::string label;
  };

  void follow(const Lineup& lineup);
  void load(Side& side, std::size_t trial, const Setup& like);
  void rewind();
  void step(Direction direction);
  void next_access();
  void advance(Ui& ui);
  void keep_time(Side& side) const;
  [[nodiscard]] double duration() const;
  [[nodiscard]] bool settled() const;
  [[nodiscard]] bool finished() const;

  void draw_side(Ui& ui, Rect area, Side& side, const Setup& like);
  void draw_buttons(Ui& ui, Rect area);
  void draw_race(Ui& ui, Rect area);
  void draw_transport(Ui& ui, Rect area);

  std::array<Side, 2> sides_;
  std::vector<Trial> trials_;
  std::uint64_t version_ = 0;
  View view_ = View::Chip;
  bool by_line_ = false, playing_ = false;
  std::size_t pace_ = 2;
  double moment_ = 0;  // Simulated seconds, by time.
  double last_tick_ = 0, last_step_ = 0;
};

}  // namespace warpwalk
