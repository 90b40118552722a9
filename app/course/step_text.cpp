#include "app/course/step_text.h"

#include "app/course/prose_view.h"
#include "app/state/error_text.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

// Text of ours, with `code` in backticks.
Prose as_prose(std::string_view text) {
  Paragraph paragraph;
  for (const std::string_view part : split(text, '`'))
    paragraph.runs.push_back({.text = std::string(part), .code = paragraph.runs.size() % 2 == 1});
  return {paragraph};
}

// Each part cuts what it uses from the top of `room_`.
class StepText {
 public:
  StepText(const PanelContext& panel, Rect room, float size)
      : panel_(panel),
        canvas_(panel.canvas),
        theme_(panel.theme),
        tutor_(panel.state.tutor()),
        room_(room),
        size_(size) {}

  float draw() {
    const float top = room_.y;
    const Page* page = tutor_.page();
    if (page != nullptr) {
      room_.cut_top(canvas_.paragraph(room_, page->title, {size_ * 1.33F, {}, Face::Bold}), size_ * 0.5F);
      if (!tutor_.preset_errors().empty()) other_gpu(tutor_.preset_errors().front());
      prose(page->text);
      if (page->question) question(*page);
      if (!page->false_claims.empty() && !tutor_.is_asking())
        card(as_prose("This run differs from the one that the text was written for."), theme_.warning,
             Icon::Warning);
    }
    errors();
    if (!tutor_.is_asking()) knobs(tutor_.lesson().steps[page != nullptr ? page->step : tutor_.step()]);
    if (tutor_.at_task()) task(*page);
    return room_.y - top - spacing();
  }

 private:
  [[nodiscard]] float spacing() const { return size_ * 0.8F; }
  void prose(const Prose& text, Face face = Face::Regular) {
    if (!text.empty()) room_.cut_top(draw_prose(panel_, room_, text, {size_, {}, face}), spacing());
  }

  Rect cut_card(const Prose& text, float size) {
    return room_.cut_top(prose_height(panel_, room_.w - 50, text, {size}) + size * 0.9F, size_ * 0.4F);
  }
  void fill_card(Rect place, const Prose& text, float size) {
    draw_prose(panel_, {place.x + 40, place.y + size * 0.45F, place.w - 50, place.h}, text, {size});
  }
  static Point sign_of(Rect card, float size) { return {card.x + 21, card.y + size * 1.18F}; }

  void card(const Prose& text, Color color, Icon icon) {
    const float size = size_ * 0.9F;
    const Rect place = cut_card(text, size);
    canvas_.box(place, theme_.tint(color, 0.13F), corner::kPanel);
    canvas_.icon(icon, sign_of(place, size), 12, color);
    fill_card(place, text, size);
  }

  void errors() {
    constexpr std::size_t kMostErrors = 2;
    const std::span errors = tutor_.errors();
    for (const Diagnostic& error : errors.first(std::min(errors.size(), kMostErrors)))
      card(as_prose(brief_error_text(error)), theme_.bad, Icon::Warning);
  }

  void other_gpu(const Diagnostic& lack) {
    constexpr std::string_view kLabel = "Keep to the lesson's GPU";
    card(as_prose(capitalised(lack.cause) + ". So this step runs on the lesson's own GPU."), theme_.warning,
         Icon::Warning);
    if (panel_.state.presenting()) return;
    if (panel_.ui.button({"lesson.own_gpu"},
                         room_.cut_top(tall::kControl, spacing()).cut_left(panel_.ui.button_width(kLabel)),
                         kLabel, Emphasis::Plain, "For the steps that follow, too"))
      panel_.ask(lesson_action::ChooseGpu{});
  }

  void open_choice(const PageQuestion::Choice& choice, std::size_t index) {
    const Rect place = cut_card(choice.label, size_);
    const Touch touch = panel_.ui.pad({"choice", index}, place, theme_.raised, theme_.tint(theme_.accent), 8);
    canvas_.outline(place, touch.hovered ? theme_.accent : theme_.line, corner::kPanel);
    const std::string letter(1, static_cast<char>('A' + index));
    canvas_.text(Rect::around(sign_of(place, size_), 24, 24), letter,
                 {size_ * 0.9F, theme_.accent, Face::Bold, Align::Centre, true});
    fill_card(place, choice.label, size_);
    if (touch.clicked || panel_.ui.take_key(static_cast<Key>('a' + index)))
      panel_.ask(lesson_action::Answer{index});
  }

  void question(const Page& page) {
    const PageQuestion& asked = *page.question;
    prose(asked.prompt, Face::Bold);
    if (tutor_.is_asking()) {
      for (std::size_t i = 0; i < asked.choices.size(); ++i) open_choice(asked.choices[i], i);
      return;
    }
    if (const auto choice = tutor_.choice(); choice && *choice != asked.answer()) {
      Prose text = asked.choices[*choice].label;
      for (Paragraph& paragraph : text)
        for (ProseRun& run : paragraph.runs) run.bold = true;
      text.insert(text.end(), asked.choices[*choice].why.begin(), asked.choices[*choice].why.end());
      card(text, theme_.bad, Icon::Cross);
    }
    card(asked.choices[asked.answer()].label, theme_.good, Icon::Check);
    room_.cut_top(size_ * 0.4F);
    prose(page.explanation);
  }

  void knob_slider(const LessonKnob& knob, Rect title, std::size_t at) {
    canvas_.text(title, knob.stops[at].label, {font::kLead, {}, Face::Bold, Align::Right});
    auto position = static_cast<double>(at);
    if (panel_.ui.slider({"knob." + knob.name}, room_.cut_top(24), position, 0,
                         static_cast<double>(knob.stops.size() - 1), 1))
      panel_.ask(lesson_action::Turn{knob.name, knob.stops[static_cast<std::size_t>(position)].value});
  }

  void knob_buttons(const LessonKnob& knob, std::size_t at) {
    Rect row;
    for (std::size_t i = 0; i < knob.stops.size(); ++i) {
      const float width = std::min(room_.w, panel_.ui.button_width(knob.stops[i].label) - 4);
      if (row.w < width) row = room_.cut_top(tall::kControl, gap::kTight);
      if (panel_.ui.button({"knob." + knob.name, i}, row.cut_left(width, gap::kTight), knob.stops[i].label,
                           i == at ? Emphasis::Strong : Emphasis::Plain))
        panel_.ask(lesson_action::Turn{knob.name, knob.stops[i].value});
    }
  }

  void knobs(const LessonStep& step) {
    constexpr std::size_t kMostButtons = 8;
    for (const std::string& name : step.knobs) {
      const LessonKnob& knob = *tutor_.lesson().knob(name);
      const auto found = std::ranges::find(knob.stops, tutor_.settings().at(name), &LessonKnob::Stop::value);
      const std::size_t at = found == knob.stops.end() ? 0 : found - knob.stops.begin();
      const Rect title = room_.cut_top(tall::kRow, gap::kTight);
      canvas_.text(title, knob.label, {font::kLead, theme_.muted});
      knob.stops.size() > kMostButtons ? knob_slider(knob, title, at) : knob_buttons(knob, at);
      room_.cut_top(6);
    }
  }

  void task_buttons(const Page& page) {
    Ui& ui = panel_.ui;
    const TaskState& state = tutor_.task;
    Rect row = room_.cut_top(tall::kField, spacing());
    const auto button = [&](const std::string& name, std::string_view label, Emphasis emphasis,
                            std::string_view hint) {
      return ui.button({"task." + name},
                       row.cut_left(std::min(row.w, ui.button_width(label) - 4), gap::kTight), label,
                       emphasis, hint);
    };
    if (button("check", state.marking ? "Checking…" : "Check", Emphasis::Strong,
               "Run it on several sizes and inputs (Ctrl+Enter)") ||
        ui.take_key(Key::Enter, {.control = true}))
      panel_.ask(lesson_action::Check{});
    if (state.hints_shown < page.hints.size() && button("hint", "Hint", Emphasis::Plain, ""))
      panel_.ask(lesson_action::ShowHint{});
    if (button("solution", "Solution", Emphasis::Plain, "Show or hide one"))
      panel_.ask(lesson_action::ShowSolution{!state.shows_solution});
    if (page.moment &&
        button("restart", "Reset", Emphasis::Plain, "Back to the starting code. Ctrl+Z undoes it."))
      panel_.ask(lesson_action::Restart{});
  }

  void task(const Page& page) {
    const TaskState& state = tutor_.task;
    if (!panel_.state.presenting()) task_buttons(page);
    if (state.mark) {
      const auto dimmed = canvas_.faded(state.is_outdated ? 0.55F : 1);
      for (const TaskVerdict& verdict : state.mark->verdicts)
        card(as_prose(verdict.message), verdict.met ? theme_.good : theme_.bad,
             verdict.met ? Icon::Check : Icon::Cross);
      if (state.mark->passed())
        canvas_.text(room_.cut_top(size_ * 2), "Task solved.", {size_ * 1.1F, theme_.good, Face::Bold});
    }
    if (state.shows_solution && !page.solution.empty())
      return card(page.solution, theme_.accent, Icon::Diamond);
    for (const Prose& hint : std::span(page.hints).first(std::min(state.hints_shown, page.hints.size())))
      card(hint, theme_.accent, Icon::Diamond);
  }

  const PanelContext& panel_;
  Canvas& canvas_;
  const Theme& theme_;
  const Tutor& tutor_;
  Rect room_;
  float size_;
};

}  // namespace

float draw_step_text(const PanelContext& panel, Rect area, float size) {
  return StepText(panel, area, size).draw();
}

}  // namespace warpwalk
