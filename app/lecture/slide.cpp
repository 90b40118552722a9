#include "app/lecture/slide.h"

#include <fmt/core.h>

#include "app/panels/source_panel.h"
#include "app/panels/stage_panel.h"
#include "app/panels/timeline_panel.h"

namespace warpwalk {
namespace {

void draw_slide_title(const PanelContext& panel, Rect& area, const TalkStep& step) {
  if (step.title.empty()) return;
  const TalkSession& talk = panel.state.talk();
  Rect row = area.cut_top(38, gap::kSnug).inset(gap::kLoose, 0);
  const std::string place = fmt::format("{} / {}", talk.current() + 1, talk.talk().steps.size());
  row.cut_right(panel.canvas.text(row, place, {font::kLarge, panel.theme.muted, Face::Regular, Align::Right}),
                gap::kLoose);
  panel.cropped_text(row, step.title, {font::kDisplay, {}, Face::Bold});
}

void draw_gpu_badge(const PanelContext& panel, Rect& row) {
  constexpr float kWidest = 150;
  const std::string& name = panel.frame.preset().name;
  const TextStyle style = verbatim({font::kLarge, panel.theme.accent, Face::Bold, Align::Centre});
  const Rect badge =
      row.cut_left(std::min(kWidest, panel.canvas.measure(name, style) + 1) + gap::kBroad, gap::kLoose);
  const Rect words = badge.inset(gap::kWide, 0);
  const auto clip = panel.canvas.cropped(badge);
  panel.canvas.box(badge.inset(0, gap::kTight), panel.theme.tint(panel.theme.accent, 0.14F), corner::kPanel);
  panel.canvas.paragraph(words.with_height(panel.canvas.paragraph_height(words.w, name, style)), name, style);
}

// The caption, and for a run its GPU and how far it has got.
void draw_slide_foot(const PanelContext& panel, Rect& area, std::optional<double> time) {
  constexpr float kHeight = 66, kProgress = 3;
  if (!time && caption_of(panel.state).empty()) return;
  const Rect foot = area.cut_bottom(kHeight, gap::kUsual);
  panel.canvas.box(foot, panel.theme.panel, corner::kPanel);
  Rect words = foot.inset(gap::kWide, gap::kSnug);
  if (time) draw_gpu_badge(panel, words);
  draw_caption(panel, words, font::kTitle);
  const double share = time.value_or(0) / static_cast<double>(std::max<Cycle>(1, panel.frame.last_cycle()));
  panel.canvas.box(foot.inset(gap::kUsual, 0).cut_bottom(kProgress).part(static_cast<float>(share)),
                   panel.theme.accent, kProgress / 2);
}

std::string choice_letter(std::size_t index) { return {static_cast<char>('A' + index)}; }

void draw_open_question(const PanelContext& panel, Rect area, const TalkQuestion& question) {
  constexpr float kWidest = 900, kChoice = 64;
  const TextStyle prompt{font::kDisplay * 1.25F, {}, Face::Bold};
  panel.canvas.box(area, panel.theme.panel, corner::kPanel);
  const auto clip = panel.canvas.cropped(area);
  area = area.with_width(std::min(kWidest, area.w - 2 * gap::kBroad));
  const auto count = static_cast<float>(question.choices.size() - std::ranges::count(question.choices, ""));
  area = area.with_height(std::min(area.h, panel.canvas.paragraph_height(area.w, question.prompt, prompt) +
                                               gap::kBroad + count * (kChoice + gap::kWide)));
  area.cut_top(panel.canvas.paragraph(area, question.prompt, prompt), gap::kBroad);
  for (std::size_t index = 0; index < question.choices.size(); ++index) {
    if (question.choices[index].empty()) continue;
    Rect row = area.cut_top(kChoice, gap::kWide);
    panel.canvas.card(row, panel.theme.raised, panel.theme.line, corner::kFloating);
    panel.canvas.text(row.cut_left(kChoice), choice_letter(index),
                      verbatim({font::kDisplay, panel.theme.accent, Face::Bold, Align::Centre}));
    panel.canvas.text(row.inset(gap::kUsual, 0), question.choices[index], {font::kDisplay});
  }
}

void draw_answer(const PanelContext& panel, Rect& area, const TalkQuestion& question) {
  if (!question.answer) return;
  Rect row = area.cut_top(40, gap::kUsual);
  panel.canvas.box(row, panel.theme.tint(panel.theme.good, 0.2F), corner::kPanel);
  panel.canvas.icon(Icon::Check, row.cut_left(row.h + gap::kUsual).centre(), font::kLarge, panel.theme.good);
  panel.cropped_text(row, choice_letter(*question.answer) + "   " + question.choices[*question.answer],
                     {font::kTitle, {}, Face::Bold});
}

void draw_run_slide(const PanelContext& panel, Rect area, double time) {
  constexpr float kCodeWidth = 385, kTimelineHeight = 104;
  const Beside beside = panel.state.beside();
  const bool has_data = beside.data && panel.state.look().view != View::Data;
  if (beside.timeline) draw_timeline(panel, panel.ui.panel(area.cut_bottom(kTimelineHeight, gap::kUsual)));
  if (beside.code || (panel.state.is_editing() && !panel.is_still())) {
    const Rect code = area.cut_left(area.w * (has_data ? 0.3F : 0.42F), gap::kUsual);
    panel.enlarged(code, kCodeWidth, 0, [&](Rect room) { draw_source(panel, room); });
  }
  if (has_data) draw_data_beside(panel, area.cut_right((area.w - gap::kUsual) / 2, gap::kUsual), time);
  draw_stage_panel(panel, area, time);
}

}  // namespace

bool is_covered_by_step(const AppState& state) {
  const TalkStep* step = state.talk().scripted();
  return step != nullptr && (step->picture || state.talk().is_asking());
}

void draw_slide(const PanelContext& panel, Rect area, double time, CompareScreen& compare) {
  const TalkStep* step = panel.state.talk().scripted();
  if (step != nullptr) draw_slide_title(panel, area, *step);
  if (panel.state.talk().is_asking()) return draw_open_question(panel, area, *step->question);
  if (step != nullptr && step->question) draw_answer(panel, area, *step->question);
  const bool has_picture = step != nullptr && step->picture;
  const bool compares = step != nullptr && panel.state.shows<screen::Compare>();
  draw_slide_foot(panel, area, has_picture || compares ? std::nullopt : std::optional(time));
  if (has_picture) {
    const Image& photo = panel.memory.photos.of(step->picture);
    if (photo.pixels.empty())
      panel.canvas.text(area, "This picture is damaged.",
                        {font::kTitle, panel.theme.bad, Face::Regular, Align::Centre});
    draw_photo(panel.canvas, area, photo);
  } else if (compares) {
    compare.draw(panel, area, CompareScreen::Setting::Slide);
  } else {
    draw_run_slide(panel, area, time);
  }
}

}  // namespace warpwalk
