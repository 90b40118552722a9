#include "app/main_window/screens.h"

namespace warpwalk {

std::span<const ScreenEntry> screens() {
  static const ScreenEntry kAll[] = {{"course", "Course", screen::Course{}},
                                     {"compare", "Compare", screen::Compare{}},
                                     {"glossary", "Glossary", screen::Glossary{}}};
  return kAll;
}

const ScreenEntry* shown_screen(const AppState& state) {
  for (const ScreenEntry& entry : screens())
    if (entry.screen.index() == state.screen().index() && state.frame().loaded) return &entry;
  return nullptr;
}

Action toggle_screen(const AppState& state, const Screen& screen) {
  return action::ShowScreen{screen.index() == state.screen().index() ? screen::Run{} : screen};
}

}  // namespace warpwalk
