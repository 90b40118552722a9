#include "app/compare_screen/compare_screen.h"

#include "app/compare_screen/anatomy_tab.h"
#include "app/compare_screen/compared_runs_bar.h"
#include "app/compare_screen/live_tab.h"
#include "app/compare_screen/sweep_tab.h"
#include "app/compare_screen/table_tab.h"
#include "app/compare_screen/what_if_tab.h"

namespace warpwalk {

struct CompareScreen::Tabs {
  explicit Tabs(const std::function<void()>& wake) : table(wake), live(wake), what_if(wake), sweep(wake) {}

  ComparedRuns compared;

  TableTab table;
  LiveTab live;
  WhatIfTab what_if;
  SweepTab sweep;
  AnatomyTab anatomy;
};

CompareScreen::CompareScreen(const std::function<void()>& wake) : wake_(wake) {}

CompareScreen::~CompareScreen() = default;

void CompareScreen::draw(const PanelContext& panel, Rect area, Setting setting) {
  constexpr std::string_view kNames[] = {"Table", "Side by side", "What if", "Sweep", "Anatomy"};
  if (!tabs_) tabs_ = std::make_unique<Tabs>(wake_);
  const CompareTab tab = panel.state.comparison().tab;
  ComparedRuns& compared = tabs_->compared;
  compared.follow(panel.frame.loaded, panel.state.comparison());
  if (setting == Setting::Window) {
    Rect header = panel.ui.panel(area.cut_top(48, gap::kUsual)).inset(-gap::kTight, 0);
    if (int chosen = static_cast<int>(tab);
        panel.ui.tabs("compare.tab", header.cut_left(410, gap::kWide), kNames, chosen)) {
      Comparison comparison = panel.state.comparison();
      comparison.tab = static_cast<CompareTab>(chosen);
      panel.ask(std::move(comparison));
    }
    if (tab != CompareTab::Anatomy) draw_build_menu(panel, header);
    if (tab == CompareTab::WhatIf)
      panel.canvas.text_if_fits(
          header, {"The changes stay in force on every screen, until you reset them or choose another GPU."},
          {font::kBody, panel.theme.muted});
    else
      draw_compared_runs_bar(panel, header, compared,
                             tab >= CompareTab::Sweep ? Compared::Gpus : Compared::GpusAndKernels);
  }
  switch (tab) {
    case CompareTab::Table:
      return tabs_->table.draw(panel.ui, area, compared);
    case CompareTab::SideBySide:
      return tabs_->live.draw(panel, area, compared, setting == Setting::Slide);
    case CompareTab::WhatIf:
      return tabs_->what_if.draw(panel, area);
    case CompareTab::Sweep:
      return tabs_->sweep.draw(panel, area, compared);
    case CompareTab::Anatomy:
      return tabs_->anatomy.draw(panel.ui, area, compared, panel.state.settings().terms);
  }
}

}  // namespace warpwalk
