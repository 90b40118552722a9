#include "app/lecture/step_dialog.h"

#include <fmt/core.h>

#include "core/base/phrases.h"

namespace warpwalk {
namespace {

// Each part cuts what it uses from the top of the room, and edits a copy of the step.
class StepForm {
 public:
  StepForm(const PanelContext& panel, Rect room)
      : panel_(panel), ui_(panel.ui), room_(room), step_(panel.state.talk().step()) {}

  float draw() {
    const float top = room_.y;
    ui_.text_field({"step.title"}, row("Title"), step_.title, {.selects_all = true});
    ui_.text_field({"step.caption"}, row("Caption"), step_.caption,
                   {step_.picture ? "" : "Leave it empty for Warpwalk's own"});
    ui_.text_field({"step.notes"}, row("Notes", 3 * tall::kField), step_.notes,
                   {.placeholder = "Only you see these, in the notes window", .many_lines = true});
    if (step_.moment && !step_.moment->comparison) {
      beside();
      stretch();
    }
    question();
    if (step_ != panel_.state.talk().step()) panel_.ask(talk_action::Rewrite{step_});
    return room_.y - top - gap::kUsual;
  }

 private:
  Rect row(std::string_view label, float height = tall::kField) {
    Rect line = room_.cut_top(height, gap::kUsual);
    panel_.canvas.text(line.cut_left(84, gap::kUsual).cut_top(tall::kField), label,
                       {font::kLead, panel_.theme.muted});
    return line;
  }

  // From the left of `line`. Returns whether it is on afterwards.
  bool labelled_toggle(const std::string& name, Rect& line, std::string_view label, bool on) {
    on ^= ui_.toggle({"step." + name}, line.cut_left(34, gap::kUsual).with_height(18), on);
    line.cut_left(panel_.canvas.text(line, label, {font::kLead}), gap::kBroad);
    return on;
  }

  void beside() {
    Rect line = row("Beside it");
    step_.beside.code = labelled_toggle("code", line, "Code", step_.beside.code);
    step_.beside.data = labelled_toggle("data", line, "Data", step_.beside.data);
    step_.beside.timeline = labelled_toggle("timeline", line, "Timeline", step_.beside.timeline);
  }

  // At first it plays on from the step before, if that is of the same run.
  [[nodiscard]] Cycle usual_start() const {
    const TalkSession& talk = panel_.state.talk();
    const TalkMoment* before =
        talk.current() > 0 ? talk.talk().steps[talk.current() - 1].moment.get() : nullptr;
    return before != nullptr && before->run == step_.moment->run && before->cycle < step_.moment->cycle
               ? before->cycle
               : 0;
  }

  void stretch() {
    Rect line = row("Stretch");
    if (!labelled_toggle("plays", line, "Plays", step_.plays_from.has_value()))
      return step_.plays_from.reset();
    auto from = static_cast<double>(step_.plays_from.value_or(usual_start()));
    const Rect words = line.cut_right(220, gap::kUsual);
    ui_.slider({"step.from"}, line, from, 0, static_cast<double>(step_.moment->cycle), 1);
    step_.plays_from = static_cast<Cycle>(from);
    panel_.canvas.text(
        words,
        fmt::format("from cycle {} to {}", with_commas(*step_.plays_from), with_commas(step_.moment->cycle)),
        {font::kBody, panel_.theme.muted});
  }

  void question() {
    Rect line = row("Question");
    if (!labelled_toggle("asks", line, "Ask first, and show the step with the answer",
                         step_.question.has_value()))
      return step_.question.reset();
    TalkQuestion& asked = step_.question ? *step_.question : step_.question.emplace();
    ui_.text_field({"step.prompt"}, row(""), asked.prompt, {"The question"});
    for (std::size_t index = 0; index < asked.choices.size(); ++index) {
      line = row(std::string(1, static_cast<char>('A' + index)));
      const Rect mark = line.cut_right(72, gap::kUsual).with_height(tall::kControl);
      ui_.text_field({"step.choice", index}, line, asked.choices[index], {"A choice, if you want one"});
      if (ui_.button({"step.right", index}, mark, "Right",
                     asked.answer == index ? Emphasis::Strong : Emphasis::Plain))
        asked.answer = asked.answer == index ? std::nullopt : std::optional(index);
    }
  }

  const PanelContext& panel_;
  Ui& ui_;
  Rect room_;
  TalkStep step_;
};

}  // namespace

void draw_step_dialog(const PanelContext& panel) {
  const TalkSession& talk = panel.state.talk();
  if (!talk.active()) return panel.ask(action::ShowDialog{});
  if (std::ranges::count(panel.ui.memory().regions, RegionId{"step.done"}, &Region::id) == 0)
    panel.ui.focus({"step.title"});
  Ui::Pane dialog =
      panel.ui.dialog(760, talk.step().question ? 636 : 436, fmt::format("Step {}", talk.current() + 1));
  const Rect done = dialog.inside.cut_bottom(tall::kField, gap::kWide).cut_right(96);
  panel.ui.scrolling("step", dialog.inside, [&](Rect room) { return StepForm(panel, room).draw(); });
  if (panel.ui.button({"step.done"}, done, "Done", Emphasis::Strong) || panel.ui.take_key(Key::Enter) ||
      dialog.dismissed)
    panel.ask(action::ShowDialog{});
}

}  // namespace warpwalk
