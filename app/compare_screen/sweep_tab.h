// One thing varied over a range on each GPU of the compared, and a plot of any figure.
#pragma once

#include "app/compare_screen/compared_runs.h"
#include "app/compare_screen/result_views.h"
#include "app/panels/panel_context.h"
#include "core/compare/sweep.h"
#include "render/charts/charts.h"

namespace warpwalk {

class SweepTab {
 public:
  explicit SweepTab(std::function<void()> wake) : job_(std::move(wake)) {}
  void draw(const PanelContext& panel, Rect area, const ComparedRuns& compared);

 private:
  void restore(const SweepChoice& kept, const ComparedRuns& compared);
  void follow(const ComparedRuns& compared);
  void choose(const Knob& knob, const ComparedRuns& compared);
  void start(const ComparedRuns& compared);
  void draw_knobs(Ui& ui, Rect area, const ComparedRuns& compared);
  void draw_controls(Ui& ui, Rect area, const ComparedRuns& compared);
  void draw_plot(Ui& ui, Rect area);
  void draw_readings(Ui& ui, Rect area, const Chart& chart, const LinePlot& plot) const;

  TrialJob job_;
  std::uint64_t version_ = 0, cue_ = 0;
  Knob knob_;
  Sweep sweep_;  // The one that was last started.
  std::string values_, filter_, problem_;
  std::size_t metric_ = 0;
};

}  // namespace warpwalk
