#include "app/course/task_exhibit.h"

#include <fmt/core.h>

#include "app/course/listings.h"
#include "app/course/task_arrays.h"
#include "app/panels/source_panel.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

void draw_task_figures(const PanelContext& panel, Rect area, std::span<const TaskFigure> figures) {
  constexpr float kColumn = 110;
  const float height = std::min(tall::kField, area.h / static_cast<float>(figures.size() + 1));
  const auto draw_row = [&](const std::array<std::string, 4>& cells, TextStyle style, bool is_shaded) {
    Rect row = area.cut_top(height);
    if (is_shaded) panel.canvas.box(row, panel.theme.raised, corner::kRow);
    row = row.inset(gap::kUsual, 0);
    style.align = Align::Right;
    for (const std::size_t at : {3, 2, 1}) panel.canvas.text(row.cut_right(kColumn), cells[at], style);
    panel.cropped_text(row, cells[0], {font::kLarge, panel.theme.muted});
  };
  const auto number = [](double value) { return number_for_reading(value, Digits::Grouped); };
  draw_row({"", "Yours", "The solution", "Limit"}, {font::kLarge, {}, Face::Bold}, false);
  for (std::size_t at = 0; at < figures.size(); ++at) {
    const TaskFigure& figure = figures[at];
    draw_row({figure.label, number(figure.attempt), number(figure.solution),
              figure.limit ? number(*figure.limit) : ""},
             {font::kLarge}, at % 2 == 0);
  }
}

bool heading_button(const PanelContext& panel, Rect& row, const std::string& name, std::string_view label,
                    Emphasis emphasis, std::string_view hint) {
  return panel.ui.button({"task." + name}, row.cut_right(panel.ui.button_width(label), gap::kSnug), label,
                         emphasis, hint);
}

void draw_case(const PanelContext& panel, Rect area, const Page& page, bool is_editable) {
  const TaskState& task = panel.state.tutor().task;
  area = panel.ui.panel(area);
  Rect heading = area.cut_top(tall::kControl, gap::kUsual);
  const TaskFailure* failure = task.mark && task.mark->failure ? &*task.mark->failure : nullptr;
  if (is_editable && task.failure_moment && !task.is_outdated) {
    if (heading_button(panel, heading, "step_through", "Step through it", Emphasis::Strong,
                       "Your kernel on this case, at the thread that went wrong"))
      panel.ask(lesson_action::StepThrough{});
  } else if (is_editable && heading_button(panel, heading, "watch", "Watch it run", Emphasis::Plain,
                                           "Leaves the editor (Esc)")) {
    panel.ask(action::SetEditing{false});
    panel.ask(lesson_action::ShowSolution{false});
    panel.ask(action::Play{});
  }
  const TaskData& data = failure != nullptr ? failure->data : page.example;
  const bool has_figures = task.mark && task.mark->passed();
  const std::string_view title = has_figures          ? "Side by side"
                                 : failure == nullptr ? "An example"
                                 : task.is_outdated   ? "The case that failed"
                                                      : "The smallest case that fails";
  heading.cut_left(
      panel.canvas.text(heading, title,
                        {font::kLarge, failure != nullptr ? panel.theme.bad : Color{}, Face::Bold}),
      gap::kWide);
  // A case's launch is the solution's, which would give away how the knobs are to be set.
  const bool has_knobs = !panel.state.tutor().lesson().steps[page.step].knobs.empty();
  const std::string& about_case = has_knobs ? data.circumstances : data.launch;
  panel.cropped_text(heading, has_figures ? page.listings.front().launch : about_case,
                     {font::kLead, panel.theme.muted});
  if (has_figures) return draw_task_figures(panel, area, task.mark->figures);
  draw_task_arrays(panel.ui, area, data);
}

}  // namespace

void draw_task(const PanelContext& panel, Rect area, const Page& page, bool is_editable, LessonFit& fit) {
  const bool shows_solution = panel.state.tutor().task.shows_solution;
  if (!is_editable) {
    const Listing& listing = shows_solution ? page.solution_listing : page.listings.front();
    constexpr std::size_t kLongListing = 9;
    const bool is_long = lines_of(listing.code).size() > kLongListing;
    draw_case(
        panel,
        is_long ? area.cut_left(area.w * 0.44F, gap::kUsual) : area.cut_top(area.h * 0.45F, gap::kUsual),
        page, false);
    return draw_listings(panel, area, {&listing, 1}, fit);
  }
  draw_case(panel, area.cut_top(std::clamp(area.h * 0.38F, 200.F, 380.F), gap::kUsual), page, true);
  if (shows_solution)
    draw_listings(panel, area.cut_right((area.w - gap::kUsual) / 2, gap::kUsual), {&page.solution_listing, 1},
                  fit);
  panel.enlarged(area, 600, 320, [&](Rect room) { draw_source(panel, room); });
}

void draw_way_back(const PanelContext& panel, Rect& area) {
  const TaskState& task = panel.state.tutor().task;
  Rect bar = panel.ui.panel(area.cut_top(48, gap::kUsual));
  if (heading_button(panel, bar, "back", "Back to my code", Emphasis::Strong, ""))
    panel.ask(action::SetEditing{true});
  const std::string circumstances =
      task.mark && task.mark->failure ? task.mark->failure->data.circumstances : "";
  panel.cropped_text(bar,
                     task.steps_through ? fmt::format("Your kernel{}{}. The arrow keys step.",
                                                      circumstances.empty() ? "" : ", ", circumstances)
                                        : "Your kernel, on the task's own launch.",
                     {font::kLarge, panel.theme.muted});
}

}  // namespace warpwalk
