#include "app/compare_screen/anatomy_tab.h"

#include "render/stage/anatomy/anatomy.h"

namespace warpwalk {

// Several GPUs leave room for only one part of each.
void AnatomyTab::draw(Ui& ui, Rect area, const ComparedRuns& compared, std::optional<Vocabulary> pinned) {
  constexpr std::string_view kParts[] = {"Whole chip", "One SM"};
  const std::vector<Preset> presets = compared.presets();
  AnatomyPart part = AnatomyPart::Both;
  if (presets.size() > 1) {
    ui.tabs("anatomy.part", area.cut_top(tall::kControl, gap::kSnug), kParts, part_);
    part = part_ == 0 ? AnatomyPart::Chip : AnatomyPart::Multiprocessor;
  }
  draw_anatomies(ui.canvas, area, presets, part, pinned);
}

}  // namespace warpwalk
