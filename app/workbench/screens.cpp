// The list of screens, in the order of their buttons.
#include <utility>

#include "app/course/course_screen.h"
#include "app/explore/compare_screen.h"
#include "app/explore/glossary_screen.h"
#include "app/explore/show_me.h"
#include "app/workbench/screen.h"

namespace warpwalk {
namespace {

// For a screen that works on another thread.
template <class Inner>
class WakingPage : public Screen {
 public:
  void draw(Ui& ui, Rect area, Desk& desk) override {
    if (!screen_) screen_.emplace(desk.wake());
    screen_->draw(ui, area, desk);
  }

 private:
  std::optional<Inner> screen_;
};

class GlossaryPage : public Screen {
 public:
  void draw(Ui& ui, Rect area, Desk& desk) override {
    if (!desk.topic.empty()) screen_.open(std::exchange(desk.topic, {}));
    if (const Concept* entry = screen_.draw(ui, area, desk.frame().preset(), desk.vocabulary()))
      show_me(desk, *entry);
  }

 private:
  GlossaryScreen screen_;
};

template <class Page>
std::unique_ptr<Screen> make_screen() {
  return std::make_unique<Page>();
}

}  // namespace

const std::vector<ScreenEntry>& screens() {
  static const std::vector<ScreenEntry> all{
      {kCourseScreen, "Course", 'h', make_screen<WakingPage<CourseScreen>>},
      {"compare", "Compare", 'c', make_screen<WakingPage<CompareScreen>>},
      {"glossary", "Glossary", 'g', make_screen<GlossaryPage>}};
  return all;
}

}  // namespace warpwalk
