// What the pictures of the course's own steps say.
#include "app/course/exhibit.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

class CourseExhibit : public DrivenWindow {
 protected:
  // Both count from 1.
  void open_step(int lesson, std::size_t step) {
    for (const auto& entry : std::filesystem::directory_iterator("assets/lessons"))
      if (entry.is_regular_file() &&
          entry.path().filename().string().starts_with(fmt::format("{:02}-", lesson)))
        state().open_lesson(entry.path().string(), step - 1, {});
    draw();
    state().apply(lesson_action::Answer{});
    draw();
  }
};

TEST_F(CourseExhibit, TheHostHoldsWhatItNeverCopies) {
  open_step(23, 3);
  EXPECT_TRUE(says("80 bytes · input"));
}

TEST_F(CourseExhibit, NotesCountWhatIsLit) {
  open_step(31, 1);
  EXPECT_TRUE(says("uses 8") && !says("uses 1"));
  open_step(28, 3);
  EXPECT_TRUE(says("In lane 9:"));
  open_step(14, 3);
  EXPECT_TRUE(says("in rows 0–3 of"));
}

TEST_F(CourseExhibit, HalfOfAnInstructionGoesByTheNameOfTheWhole) {
  open_step(32, 2);
  EXPECT_TRUE(says("cp.async.bulk") && !says("bulk.write"));
}

TEST_F(CourseExhibit, ATaskShowsNoViewAndKeepsItsSolutionsLaunch) {
  open_step(4, 10);
  EXPECT_TRUE(says("An example") && !says("96 threads"));
  EXPECT_TRUE(exhibit_replaces_stage(state()));
  press(Key::Escape);
  open_step(10, 6);
  EXPECT_TRUE(exhibit_replaces_stage(state()));
  state().apply(action::ShowView{state().look().view});
  EXPECT_FALSE(exhibit_replaces_stage(state()));
  open_step(4, 1);
  EXPECT_FALSE(exhibit_replaces_stage(state()));
}

}  // namespace
}  // namespace warpwalk
