#include "app/course/lesson_view.h"

#include <fmt/core.h>

#include <utility>

#include "app/course/exhibit.h"
#include "app/course/prose_view.h"
#include "app/course/step_text.h"

namespace warpwalk {
namespace {

void draw_lesson_heading(const PanelContext& panel, Rect& area) {
  const Tutor& tutor = panel.state.tutor();
  const Lesson& lesson = tutor.lesson();
  Rect row = area.cut_top(24, gap::kHair);
  if (!panel.state.presenting() && panel.link({"lesson.course"}, row, "Course", "All the lessons"))
    panel.ask(action::ShowScreen{screen::Course{}});
  if (panel.state.presenting() && tutor.page() != nullptr && tutor.page()->moment)
    row.cut_right(panel.canvas.text(row, panel.frame.preset().name,
                                    verbatim({font::kLead, panel.theme.accent, Face::Bold, Align::Right})),
                  gap::kWide);
  panel.cropped_text(row, lesson.title, {font::kLead, panel.theme.muted});
  const Rect marks = area.cut_top(16, gap::kUsual);
  for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
    const Rect place = marks.column(i, lesson.steps.size(), lesson.steps.size() > 30 ? 0 : 3);
    const Touch touch = panel.ui.touch({"lesson.step", i}, place);
    panel.ui.tip(touch, {lesson.is_task(i) ? "The task" : fmt::format("Step {}", i + 1)});
    panel.canvas.box(place.with_height(i == tutor.step() || touch.hovered ? 8 : 4),
                     i == tutor.step()  ? panel.theme.accent
                     : i < tutor.step() ? panel.theme.tint(panel.theme.accent, 0.5F)
                                        : panel.theme.line,
                     2);
    if (touch.clicked) panel.ask(lesson_action::GoTo{i});
  }
}

void draw_lesson_footer(const PanelContext& panel, Rect row) {
  const Tutor& tutor = panel.state.tutor();
  const std::size_t steps = tutor.lesson().steps.size();
  const std::string_view next = tutor.is_asking() ? "Show me" : tutor.step() + 1 < steps ? "Next" : "Finish";
  const bool invites =
      !tutor.is_asking() && (!tutor.at_task() || (tutor.task.mark && tutor.task.mark->passed()));
  const bool forward = panel.ui.button({"lesson.next"}, row.cut_right(96, gap::kSnug), next,
                                       invites ? Emphasis::Strong : Emphasis::Plain, "Page Down");
  const Rect left = row.cut_left(72, gap::kSnug);
  const bool back =
      tutor.step() > 0 && panel.ui.button({"lesson.back"}, left, "Back", Emphasis::Plain, "Page Up");
  const Page* page = tutor.page();
  if (page != nullptr && page->moment && !tutor.is_asking() && !tutor.at_task() &&
      (page->plays_from || panel.frame.now != page->moment->cycle) && !tutor.busy()) {
    if (panel.ui.button({"lesson.replay"}, row.with_width(std::min(row.w, 120.F)),
                        page->plays_from ? "Play again" : "Go back to it", Emphasis::Link))
      panel.ask(lesson_action::Replay{});
  } else {
    panel.canvas.text(row, fmt::format("{} of {}", tutor.step() + 1, steps),
                      {font::kBody, panel.theme.muted, Face::Regular, Align::Centre});
  }
  if (forward) panel.ask(lesson_action::Advance{});
  if (back) panel.ask(lesson_action::Retreat{});
  while (panel.ui.take_key(Key::PageDown)) panel.ask(lesson_action::Advance{});
  while (panel.ui.take_key(Key::PageUp)) panel.ask(lesson_action::Retreat{});
}

}  // namespace

void LessonView::begin_picture(const PanelContext& panel) {
  fit_ = {};
  const Tutor& tutor = panel.state.tutor();
  if (tutor.page() == nullptr) return;
  const LessonStep& step = tutor.lesson().steps[tutor.page()->step];
  if (std::exchange(shown_step_, &step) == &step) return;
  panel.memory.timeline_of_chip.reset();
}

// The text shrinks a little before it scrolls.
void LessonView::draw_text_pane(const PanelContext& panel, Rect area) {
  const Tutor& tutor = panel.state.tutor();
  const float smallest = panel.state.presenting() ? 12.5F : 14.5F;  // A slide's units are larger.
  float size = 19, height = 0;
  for (;; size -= 0.5F) {
    height = measured(panel, [&](const PanelContext& unseen) { return draw_step_text(unseen, area, size); });
    if (height <= area.h || size <= smallest) break;
  }
  // What has just appeared is at the end, and a new step starts at the top.
  if (const std::pair shown{tutor.step(), height}; std::exchange(shown_text_, shown) != shown)
    panel.ui.scroll_to("lesson", tutor.task.touched() ? height : 0);

  fit_.text_overflows = height > area.h;
  const Ui::Pane pane = panel.ui.scroll("lesson", area, height);
  draw_step_text(panel, pane.inside, size);
  if (height - pane.offset > area.h + 1) panel.ui.fade_foot(area);
}

void LessonView::draw(const PanelContext& panel, Rect area) {
  begin_picture(panel);
  Rect column = area.cut_left(std::clamp(area.w * 0.295F, 320.F, 430.F), gap::kUsual);
  panel.canvas.box(column, panel.theme.panel, corner::kPanel);
  column = column.inset(gap::kLoose, gap::kWide);
  draw_lesson_heading(panel, column);
  if (!panel.is_still()) draw_lesson_footer(panel, column.cut_bottom(tall::kField, gap::kUsual));
  draw_text_pane(panel, column);
  draw_exhibit(panel, area, panel.state.presenting() ? Framing::Alone : Framing::WithControls, fit_);
}

void LessonView::draw_exhibit_alone(const PanelContext& panel, Rect area) {
  begin_picture(panel);
  draw_exhibit(panel, area, Framing::Alone, fit_);
}

}  // namespace warpwalk
