#include "app/workbench/screens.h"

#include <utility>

#include "app/course/course_screen.h"
#include "app/explore/compare_screen.h"
#include "app/explore/glossary_screen.h"
#include "app/explore/show_me.h"

namespace warpwalk {
namespace {

// For one that works on another thread, and so needs to wake the window.
template <class Waking>
Screen make_screen(const Desk& desk) {
  return std::bind_front(&Waking::draw, std::make_shared<Waking>(desk.wake()));
}

Screen make_glossary(const Desk&) {
  return [screen = GlossaryScreen()](Ui& ui, Rect area, Desk& desk) mutable {
    if (!desk.topic.empty()) screen.open(std::exchange(desk.topic, {}));
    if (const Concept* entry = screen.draw(ui, area, desk.frame().preset(), desk.vocabulary()))
      show_me(desk, *entry);
  };
}

}  // namespace

const std::vector<ScreenEntry>& screens() {
  static const std::vector<ScreenEntry> all{{kCourseScreen, "Course", 'h', make_screen<CourseScreen>},
                                            {"compare", "Compare", 'c', make_screen<CompareScreen>},
                                            {kGlossaryScreen, "Glossary", 'g', make_glossary}};
  return all;
}

const ScreenEntry* shown_screen(const Desk& desk) {
  const auto entry = std::ranges::find(screens(), desk.screen, &ScreenEntry::key);
  return entry != screens().end() && desk.frame().loaded ? &*entry : nullptr;
}

}  // namespace warpwalk
