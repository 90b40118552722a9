// One thing varied over a range on each GPU of the lineup, and a plot of any figure.
#pragma once

#include "app/explore/lineup.h"
#include "app/explore/result_views.h"
#include "core/compare/sweep.h"
#include "render/charts/charts.h"

namespace warpwalk {

class SweepTab {
 public:
  explicit SweepTab(std::function<void()> wake) : job_(std::move(wake)) {}
  void draw(Ui& ui, Rect area, const Lineup& lineup);

 private:
  void follow(const Lineup& lineup);
  void choose(const Knob& knob, const Lineup& lineup);
  void start(const Lineup& lineup);
  void draw_knobs(Ui& ui, Rect area, const Lineup& lineup);
  void draw_controls(Ui& ui, Rect area, const Lineup& lineup);
  void draw_plot(Ui& ui, Rect area);
  void draw_readings(Ui& ui, Rect area, const Chart& chart, const LinePlot& plot) const;

  TrialJob job_;
  std::uint64_t version_ = 0;
  Knob knob_;
  Sweep sweep_;  // The one that was last started.
  std::string values_, filter_, problem_;
  std::size_t metric_ = 0;
};

}  // namespace warpwalk
