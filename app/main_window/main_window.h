// The whole window as a function from input to a Picture. It needs no GL, so tests and `render` use it too.
#pragma once

#include "app/compare_screen/compare_screen.h"
#include "app/course/course_screen.h"
#include "app/course/lesson_view.h"
#include "app/glossary_screen/glossary_screen.h"
#include "app/lecture/notes_page.h"
#include "app/lecture/presenter_tools.h"
#include "app/lecture/talk_strip.h"
#include "app/main_window/file_chooser.h"

namespace warpwalk {

struct Viewport {
  float width = 1600, height = 900;  // In pixels.
  float density = 1;                 // Pixels for each of the desktop's own units.
};

class MainWindow {
 public:
  explicit MainWindow(AppState::Options options = {}) : state(std::move(options)) {}

  AppState state;

  // Applies the actions that the input leads to, and shows their outcome.
  Picture draw(Input input, Viewport viewport);
  [[nodiscard]] const UiMemory& ui_memory() const { return ui_memory_; }
  std::optional<std::string> take_copied_text() { return std::exchange(ui_memory_.copied, {}); }

  // These change nothing.
  Picture draw_slide(Viewport viewport, double time);  // At a fractional cycle.
  Picture draw_lesson_page(Viewport viewport);         // The step's text beside what it shows.
  Picture draw_lesson_picture(Viewport viewport);      // Without the text.
  Picture draw_notes(Viewport viewport, const LectureClock& clock);

  [[nodiscard]] const LessonFit& lesson_fit() const { return lesson_view_.fit(); }
  [[nodiscard]] Fonts& fonts() { return typesetter_.fonts(); }

 private:
  Canvas begin_picture(Viewport viewport, float scale);
  Picture draw_once(const Input& input, Viewport viewport, std::vector<Action>& actions);
  void draw_embedded(const PanelContext& panel);
  void draw_window(const PanelContext& panel);
  void draw_screen(const PanelContext& panel, Rect area);
  void draw_run(const PanelContext& panel, Rect area);
  Picture draw_still(Viewport viewport, float scale, const std::function<void(const PanelContext&)>& draw);

  Typesetter typesetter_;
  std::optional<Vocabulary> vocabulary_;
  UiMemory ui_memory_;
  PanelMemory memory_;
  LessonView lesson_view_;
  std::optional<CourseScreen> course_;  // It reads every lesson, so it is made when first shown.
  CompareScreen compare_{state.wake()};
  GlossaryScreen glossary_;
  StepPictures step_pictures_{state.wake()};
  TalkStrip strip_;
  PresenterTools presenter_tools_;
  std::optional<FileChooser> chooser_;
};

}  // namespace warpwalk
