#include "app/course/lesson_view.h"

#include <fmt/core.h>

#include <utility>

#include "app/course/exhibit.h"
#include "app/course/prose_view.h"
#include "app/course/step_text.h"

namespace warpwalk {
namespace {

void draw_lesson_heading(const PanelContext& panel, Rect& area) {
  Tutor& tutor = panel.desk.tutor;
  const Lesson& lesson = tutor.lesson();
  Rect row = area.cut_top(24, 2);
  if (!panel.desk.presenting && panel.link({"lesson.course"}, row, "Course", "All the lessons"))
    panel.desk.screen = kCourseScreen;
  panel.cropped_text(row, lesson.title, {14, panel.theme.muted});
  const Rect marks = area.cut_top(16, 10);
  for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
    const Rect place = marks.column(i, lesson.steps.size(), lesson.steps.size() > 30 ? 0 : 3);
    const Touch touch = panel.ui.touch({"lesson.step", i}, place);
    panel.ui.tip(touch, {lesson.is_task(i) ? "The task" : fmt::format("Step {}", i + 1)});
    panel.canvas.box(place.with_height(i == tutor.step() || touch.hovered ? 8 : 4),
                     i == tutor.step()  ? panel.theme.accent
                     : i < tutor.step() ? panel.theme.tint(panel.theme.accent, 0.5F)
                                        : panel.theme.line,
                     2);
    if (touch.clicked) tutor.go_to(i);
  }
}

void draw_lesson_footer(const PanelContext& panel, Rect row) {
  Tutor& tutor = panel.desk.tutor;
  const std::size_t steps = tutor.lesson().steps.size();
  const std::string_view next = tutor.is_asking() ? "Show me" : tutor.step() + 1 < steps ? "Next" : "Finish";
  const bool invites =
      !tutor.is_asking() && (!tutor.at_task() || (tutor.task.mark && tutor.task.mark->passed()));
  const bool forward = panel.ui.button({"lesson.next"}, row.cut_right(96, 6), next,
                                       invites ? Emphasis::Strong : Emphasis::Plain, "Page Down");
  const Rect left = row.cut_left(72, 6);
  const bool back =
      tutor.step() > 0 && panel.ui.button({"lesson.back"}, left, "Back", Emphasis::Plain, "Page Up");
  const Page* page = tutor.page();
  if (page != nullptr && page->moment && !tutor.is_asking() && !tutor.at_task() &&
      (page->plays_from || panel.frame.now != page->moment->cycle) && !tutor.busy()) {
    if (panel.ui.button({"lesson.replay"}, row.with_width(std::min(row.w, 120.F)),
                        page->plays_from ? "Play again" : "Go back to it", Emphasis::Link))
      tutor.replay();
  } else {
    panel.canvas.text(row, fmt::format("{} of {}", tutor.step() + 1, steps),
                      {13.5F, panel.theme.muted, Face::Regular, Align::Centre});
  }
  if (forward) tutor.advance();
  if (back) tutor.retreat();
  while (panel.ui.take_key(Key::PageDown)) tutor.advance();
  while (panel.ui.take_key(Key::PageUp)) tutor.retreat();
}

InspectorTab tab_for(Aside aside) {
  if (aside == Aside::Occupancy) return InspectorTab::Occupancy;
  return aside == Aside::Roofline ? InspectorTab::Roofline : InspectorTab::Values;
}

}  // namespace

// A step chooses its side panel's tab once, and the learner may then choose another.
void LessonView::begin_picture(const PanelContext& panel) {
  fit_ = {};
  const Tutor& tutor = panel.desk.tutor;
  if (tutor.page() == nullptr) return;
  const LessonStep& step = tutor.lesson().steps[tutor.page()->step];
  if (std::exchange(shown_step_, &step) == &step) return;
  panel.state.inspector_tab = tab_for(step.aside);
  if (step.aside == Aside::Findings) panel.state.notes_tab = NotesTab::Findings;
  panel.state.timeline_of_chip.reset();
}

// The text shrinks a little before it scrolls.
void LessonView::draw_text_pane(const PanelContext& panel, Rect area) {
  const Tutor& tutor = panel.desk.tutor;
  const float smallest = panel.desk.presenting ? 12.5F : 14.5F;  // A slide's units are larger.
  float size = 19, height = 0;
  for (;; size -= 0.5F) {
    height = measured(panel, [&](const PanelContext& unseen) { return draw_step_text(unseen, area, size); });
    if (height <= area.h || size <= smallest) break;
  }
  // What has just appeared is at the end, and a new step starts at the top.
  if (const std::pair shown{tutor.step(), height}; std::exchange(shown_text_, shown) != shown)
    panel.ui.scroll_state("lesson") = {.offset = tutor.task.touched() ? height : 0, .content_height = height};
  fit_.text_overflows = height > area.h;
  panel.ui.scrolling("lesson", area, [&](Rect room) { return draw_step_text(panel, room, size); });
}

void LessonView::draw(const PanelContext& panel, Rect area) {
  begin_picture(panel);
  Rect column = area.cut_left(std::clamp(area.w * 0.295F, 320.F, 430.F), 8);
  panel.canvas.box(column, panel.theme.panel, 8);
  column = column.inset(20, 12);
  draw_lesson_heading(panel, column);
  draw_lesson_footer(panel, column.cut_bottom(32, 10));
  draw_text_pane(panel, column);
  draw_exhibit(panel, area, panel.desk.presenting ? Framing::Alone : Framing::WithControls, fit_);
}

void LessonView::draw_exhibit_alone(const PanelContext& panel, Rect area) {
  begin_picture(panel);
  draw_exhibit(panel, area, Framing::Alone, fit_);
}

}  // namespace warpwalk
