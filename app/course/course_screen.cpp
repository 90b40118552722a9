#include "app/course/course_screen.h"

#include <fmt/core.h>

#include <filesystem>

#include "app/panels/thumbnail.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/lesson/course.h"

namespace warpwalk {
namespace {

constexpr float kPartHeight = 44, kStopHeight = 46, kTrackWidth = 44;

const LessonProgress& progress_in(const AppState& state, const std::string& key) {
  static const LessonProgress kNone;
  const auto& lessons = state.tutor().progress_file.progress.lessons;
  return lessons.contains(key) ? lessons.at(key) : kNone;
}

}  // namespace

CourseScreen::CourseScreen(const std::function<void()>& wake) : background_(wake) {
  for (const CoursePart& part : course_parts()) {
    for (const std::string& file : part.files) {
      try {
        const auto lesson = load_lesson(file);
        stops_.push_back({file, progress_key(*lesson), lesson->title, lesson->summary, parts_.size(),
                          lesson->steps.size(), lesson->task.has_value(), lesson->is_puzzle()});
      } catch (const InputError& error) {
        stops_.push_back({file, "", file_name_of(file), error.diagnostics().front().cause, parts_.size(), 1});
      }
    }
    parts_.push_back(part.title);
  }
}

bool CourseScreen::Stop::is_done(const AppState& state) const {
  const LessonProgress& progress = progress_in(state, key);
  return has_task ? progress.passed : progress.steps_seen >= steps;
}

std::string CourseScreen::Stop::kind() const { return is_puzzle ? "Puzzle" : counted(steps, "step"); }

// The one that was last open, unless that is done; then the next one that is not.
const CourseScreen::Stop* CourseScreen::next_stop(const AppState& state) const {
  const auto last = std::ranges::find(stops_, state.tutor().progress_file.progress.last, &Stop::key);
  const std::size_t start = last == stops_.end() ? 0 : last - stops_.begin();
  for (std::size_t i = 0; i < stops_.size(); ++i)
    if (const Stop& stop = stops_[(start + i) % stops_.size()]; !stop.is_done(state)) return &stop;
  return nullptr;
}

void CourseScreen::fetch_cover(const Stop& stop) {
  cover_ = {};
  background_.start([this, file = stop.file]() -> BackgroundJob::Finish {
    try {
      LessonRuns lesson_runs(load_lesson(file));
      return [this, cover = cover_of(lesson_runs)] { cover_ = cover; };
    } catch (const InputError&) {
      return [] {};  // Opening the lesson says what is wrong.
    }
  });
}

void CourseScreen::draw_welcome(const PanelContext& panel, Rect area) const {
  Ui& ui = panel.ui;
  Rect buttons = area.with_height(36);
  const auto button = [&](const std::string& name, const std::string& label) {
    const float width = std::min(ui.button_width(label) + 8, area.w * 0.3F);
    const auto clip = ui.canvas.cropped(buttons);
    return ui.button({"course." + name}, buttons.cut_right(width, gap::kUsual), label);
  };
  // A lecturer's own lesson is kept under its file's full path.
  if (const std::string last = panel.state.tutor().progress_file.progress.last;
      last.starts_with('/') &&
      button("continue", fmt::format("Continue: `{}`", std::filesystem::path(last).stem().string())))
    panel.ask(action::OpenFiles{{last}});
  if (button("open", "Open my kernel")) panel.ask(action::ShowDialog{Dialog::Open});
  if (button("tour", "Tour")) panel.ask(action::OpenFiles{{tour_file()}});
  area.w = buttons.w;
  area = area.with_height(54);
  ui.canvas.text_if_fits(area.cut_top(tall::kField), {"How a GPU runs your code", "The course"},
                         {font::kDisplay, {}, Face::Bold});
  const auto done =
      std::ranges::count_if(stops_, [&](const Stop& stop) { return stop.is_done(panel.state); });
  const std::string count = fmt::format("{} of {} lessons and puzzles done", done, stops_.size());
  ui.canvas.text_if_fits(area, {count + ". You need a little C, and no GPU.", count},
                         {font::kLead, ui.theme.muted});
}

void CourseScreen::draw_next(const PanelContext& panel, Rect area, const Stop* next) {
  Canvas& canvas = panel.canvas;
  canvas.box(area, panel.theme.panel, corner::kFloating);
  area = area.inset(gap::kLoose);
  const TextStyle heading{font::kDisplay, {}, Face::Bold}, summary{font::kLarge, panel.theme.muted};
  if (next == nullptr) {
    area.cut_top(canvas.paragraph(area, "You have done it all", heading), gap::kUsual);
    canvas.paragraph(area, "Open a kernel of your own, or go back to any lesson.", summary);
    return;
  }
  draw_thumbnail(canvas, area.cut_top(std::min(area.w * 0.62F, area.h - 230), gap::kLoose), cover_);
  canvas.text(area.cut_top(tall::kHeading, gap::kTight), "Next  ·  " + next->kind(),
              {font::kLead, panel.theme.accent, Face::Bold});
  area.cut_top(canvas.paragraph(area, next->title, heading), gap::kUsual);
  area.cut_top(canvas.paragraph(area, next->summary, summary), gap::kLoose);
  const bool is_begun = progress_in(panel.state, next->key).steps_seen > 0;
  if (panel.ui.button({"course.next"}, area.cut_top(40).cut_left(140), is_begun ? "Continue" : "Start",
                      Emphasis::Strong))
    panel.ask(action::OpenFiles{{next->file}});
}

void CourseScreen::draw_part(const PanelContext& panel, Rect row, std::size_t part) {
  const auto all = std::ranges::count(stops_, part, &Stop::part);
  const auto done = std::ranges::count_if(
      stops_, [&](const Stop& stop) { return stop.part == part && stop.is_done(panel.state); });
  const bool is_open = open_part_ == part;
  if (panel.ui.pad({"course.part", part}, row, panel.theme.panel, panel.theme.raised, corner::kPanel).clicked)
    open_part_ = is_open ? std::nullopt : std::optional(part);
  panel.canvas.icon(is_open ? Icon::Down : Icon::StepForward, row.cut_left(kTrackWidth).centre(), 11,
                    panel.theme.muted);
  row.cut_right(gap::kLoose);
  panel.canvas.meter(row.cut_right(80, gap::kWide).with_height(5),
                     static_cast<float>(done) / static_cast<float>(all), panel.theme.good);
  panel.canvas.text(row.cut_right(64), fmt::format("{} of {}", done, all),
                    {font::kBody, panel.theme.muted, Face::Regular, Align::Right});
  panel.cropped_text(row, parts_[part], {font::kTitle, {}, Face::Bold});
}

void CourseScreen::draw_stop(const PanelContext& panel, Rect row, std::size_t index, bool is_next) const {
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Stop& stop = stops_[index];
  const Touch touch =
      panel.ui.pad({"course.lesson", index}, row, is_next ? theme.tint(theme.accent) : theme.background,
                   theme.raised, corner::kPanel);
  panel.ui.tip(touch, {fmt::format("`warpwalk {}` opens it too.", before(file_name_of(stop.file), "-"))});
  if (touch.clicked) panel.ask(action::OpenFiles{{stop.file}});
  const Rect track = row.cut_left(kTrackWidth);
  const bool is_done = stop.is_done(panel.state);
  const Color color = is_done ? theme.good : is_next ? theme.accent : theme.faint;
  canvas.line(track.at(0.5F, 0), track.at(0.5F, 1), theme.line, 2);
  canvas.disc(track.centre(), 11, is_done ? color : theme.panel);
  canvas.icon(is_done          ? Icon::Check
              : stop.is_puzzle ? Icon::Diamond
                               : Icon::Dot,
              track.centre(), 11, is_done ? theme.on_accent : color);
  row.cut_right(gap::kLoose);
  canvas.text(row.cut_right(72), stop.kind(), {font::kBody, theme.muted, Face::Regular, Align::Right});
  row = row.inset(0, gap::kTight);
  panel.cropped_text(row.cut_top(tall::kRow), stop.title,
                     {font::kLarge, {}, stop.is_puzzle ? Face::Regular : Face::Bold});
  panel.cropped_text(row, stop.summary, {font::kBody, theme.muted});
}

// Only one part is open at a time.
void CourseScreen::draw_path(const PanelContext& panel, Rect area, const Stop* next) {
  const std::optional<std::size_t> open = open_part_;
  const auto rows =
      static_cast<float>(std::ranges::count_if(stops_, [&](const Stop& stop) { return stop.part == open; }));
  const Ui::Pane pane = panel.ui.scroll(
      "course", area, static_cast<float>(parts_.size()) * (kPartHeight + gap::kTight) + rows * kStopHeight);
  Rect room = pane.inside;
  for (std::size_t part = 0; part < parts_.size(); ++part) {
    draw_part(panel, room.cut_top(kPartHeight, gap::kTight), part);
    for (std::size_t index = 0; index < stops_.size() && open == part; ++index)
      if (stops_[index].part == part)
        draw_stop(panel, room.cut_top(kStopHeight), index, &stops_[index] == next);
  }
}

void CourseScreen::draw(const PanelContext& panel, Rect area) {
  constexpr float kWidest = 1320;
  const Stop* next = next_stop(panel.state);
  if (std::exchange(shown_next_, next) != next && next != nullptr) {
    open_part_ = next->part;
    fetch_cover(*next);
  }
  background_.collect();
  area = area.with_width(std::min(area.w - 2 * gap::kWide, kWidest));
  draw_welcome(panel, area.cut_top(92, gap::kTight));
  draw_next(panel, area.cut_left(area.w * 0.38F, gap::kLoose), next);
  draw_path(panel, area, next);
}

}  // namespace warpwalk
