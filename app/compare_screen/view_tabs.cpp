#include "app/compare_screen/view_tabs.h"

namespace warpwalk {

void draw_view_tabs(Ui& ui, const std::string& name, Rect area, View& view) {
  constexpr std::array<std::string_view, 5> kNames{"Data", "Chip", "Multiprocessor", "Warp", "Memory"};
  constexpr std::array kViews{View::Data, View::Chip, View::Multiprocessor, View::Warp, View::Memory};
  int chosen = static_cast<int>(std::ranges::find(kViews, view) - kViews.begin());
  if (ui.tabs(name, area, kNames, chosen)) view = kViews[chosen];
}

}  // namespace warpwalk
