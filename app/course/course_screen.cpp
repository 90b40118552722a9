#include "app/course/course_screen.h"

#include <fmt/core.h>

#include <filesystem>

#include "app/panels/thumbnail.h"
#include "core/base/text_file.h"
#include "core/lesson/course.h"

namespace warpwalk {
namespace {

const LessonProgress& progress_in(const AppState& state, const std::string& key) {
  static const LessonProgress kNone;
  const auto& lessons = state.tutor().progress_file.progress.lessons;
  return lessons.contains(key) ? lessons.at(key) : kNone;
}

}  // namespace

CourseScreen::CourseScreen(const std::function<void()>& wake) : background_(wake) {
  for (const std::string& file : course_files()) {
    try {
      const auto lesson = load_lesson(file);
      cards_.push_back({file, progress_key(*lesson), lesson->title, lesson->summary, lesson->steps.size(),
                        lesson->task.has_value()});
    } catch (const InputError& error) {
      cards_.push_back({file, "", file_name_of(file), error.diagnostics().front().cause, 1});
    }
  }
  fetch_cover();
}

void CourseScreen::fetch_cover() {
  if (covers_fetched_ == cards_.size()) return;
  background_.start([this, file = cards_[covers_fetched_].file]() -> BackgroundJob::Finish {
    Cover cover;
    try {
      Lab lab(load_lesson(file));
      cover = cover_of(lab);
    } catch (const InputError&) {
      cover = {};  // Opening the lesson says what is wrong.
    }
    return [this, cover] {
      cards_[covers_fetched_++].cover = cover;
      fetch_cover();
    };
  });
}

bool CourseScreen::Card::is_done(const AppState& state) const {
  const LessonProgress& progress = progress_in(state, key);
  return has_task ? progress.passed : progress.steps_seen >= steps;
}

// The lesson that was last open, unless that is done; then the next one that is not.
const CourseScreen::Card* CourseScreen::next_card(const AppState& state) const {
  const auto last = std::ranges::find(cards_, state.tutor().progress_file.progress.last, &Card::key);
  const std::size_t start = last == cards_.end() ? 0 : last - cards_.begin();
  for (std::size_t i = 0; i < cards_.size(); ++i)
    if (const Card& card = cards_[(start + i) % cards_.size()]; !card.is_done(state)) return &card;
  return nullptr;
}

void CourseScreen::draw_welcome(const PanelContext& panel, Rect area) const {
  Ui& ui = panel.ui;
  const AppState& state = panel.state;
  Rect buttons = area.with_height(36);
  const auto button = [&](const std::string& name, const std::string& label, Emphasis emphasis) {
    const float width = std::min(ui.button_width(label) + 8, area.w * 0.4F);
    const auto clip = ui.canvas.cropped(buttons);
    return ui.button({"course." + name}, buttons.cut_right(width, gap::kUsual), label, emphasis);
  };
  // A lecturer's own lesson is kept under its file's full path.
  if (const std::string last = state.tutor().progress_file.progress.last; last.starts_with('/')) {
    const std::string label = fmt::format("Continue: `{}`", std::filesystem::path(last).stem().string());
    if (button("continue", label, Emphasis::Strong)) panel.ask(action::OpenFiles{{last}});
  } else if (const Card* next = next_card(state)) {
    const char* verb = progress_in(state, next->key).steps_seen > 0 ? "Continue: " : "Start: ";
    if (button("continue", verb + next->title, Emphasis::Strong)) panel.ask(action::OpenFiles{{next->file}});
  }
  if (button("open", "Open my kernel", Emphasis::Plain)) panel.ask(action::ShowDialog{Dialog::Open});
  if (button("tour", "Tour", Emphasis::Plain)) panel.ask(action::OpenFiles{{tour_file()}});
  area.w = buttons.w;
  area = area.with_height(54);
  ui.canvas.text_if_fits(area.cut_top(tall::kField), {"How a GPU runs your code", "The course"},
                         {font::kDisplay, {}, Face::Bold});
  const auto done = std::ranges::count_if(cards_, [&](const Card& card) { return card.is_done(state); });
  const std::string count = fmt::format("{} of {} lessons done", done, cards_.size());
  ui.canvas.text_if_fits(area, {count + ". You need a little C, and no GPU.", count},
                         {font::kLead, ui.theme.muted});
}

void CourseScreen::draw_card(const PanelContext& panel, Rect area, std::size_t index) const {
  Ui& ui = panel.ui;
  const AppState& state = panel.state;
  const Card& card = cards_[index];
  const LessonProgress& progress = progress_in(state, card.key);
  const Touch touch =
      ui.pad({"course.lesson", index}, area, ui.theme.panel, ui.theme.panel, corner::kFloating);
  ui.tip(touch, {card.summary});
  ui.canvas.outline(area, touch.hovered ? ui.theme.accent : ui.theme.line, corner::kFloating);
  area = area.inset(gap::kSnug);
  const Rect meter = area.cut_bottom(4, gap::kTight).inset(gap::kSnug, 0).moved(0, -2);
  Rect title = area.cut_bottom(38, gap::kHair).inset(gap::kSnug, 0);
  draw_thumbnail(ui.canvas, area, card.cover);
  ui.canvas.meter(
      meter,
      progress.passed ? 1 : static_cast<float>(progress.steps_seen) / static_cast<float>(card.steps + 1),
      progress.passed ? ui.theme.good : ui.theme.accent);
  const Rect number = title.cut_left(22, gap::kSnug);
  if (progress.passed)
    ui.canvas.icon(Icon::Check, number.centre(), 14, ui.theme.good);
  else
    ui.canvas.text(number, std::to_string(index + 1),
                   {font::kLarge, ui.theme.accent, Face::Bold, Align::Centre});
  TextStyle style{font::kLead, {}, Face::Bold};
  while (style.size > 11 && ui.canvas.paragraph_height(title.w, card.title, style) > title.h + 2)
    style.size -= 0.5F;
  ui.canvas.paragraph(title.with_height(ui.canvas.paragraph_height(title.w, card.title, style)), card.title,
                      style);
  if (touch.clicked) panel.ask(action::OpenFiles{{card.file}});
}

void CourseScreen::draw(const PanelContext& panel, Rect area) {
  Ui& ui = panel.ui;
  constexpr float kGap = 10, kLeastWidth = 186;
  while (background_.collect()) continue;
  area = area.inset(gap::kWide, 0);
  draw_welcome(panel, area.cut_top(92, gap::kTight));
  const auto columns = static_cast<std::size_t>(std::max(1.F, (area.w + kGap) / (kLeastWidth + kGap)));
  const std::size_t rows = divide_up(cards_.size(), columns);
  const float pitch = area.column(0, columns, kGap).w * 0.74F + 58 + kGap;
  const float height = pitch * static_cast<float>(rows) - kGap;
  const Ui::Pane pane = ui.scroll("course", area, height);
  const Grid grid{{area.x, pane.inside.y, area.w, height}, columns, rows, kGap};
  for (std::size_t index = 0; index < cards_.size(); ++index) draw_card(panel, grid.cell(index), index);
}

}  // namespace warpwalk
