#include "app/lecture/notes_page.h"

#include <fmt/core.h>

namespace warpwalk {
namespace {

void draw_step_notes(Canvas& canvas, Rect area, const TalkStep& step) {
  const auto clip = canvas.cropped(area);
  canvas.text(area.cut_top(tall::kField, gap::kWide), label_of(step), {font::kDisplay, {}, Face::Bold});
  if (step.question && step.question->answer)
    area.cut_top(canvas.paragraph(area, "The answer: " + step.question->choices[*step.question->answer],
                                  {font::kTitle, canvas.theme().good}),
                 gap::kWide);
  TextStyle style = verbatim({font::kDisplay});
  while (style.size > font::kBody && canvas.paragraph_height(area.w, step.notes, style) > area.h)
    style.size -= 1;
  canvas.paragraph(area, step.notes, style);
}

void draw_next_step(Canvas& canvas, Rect area, const TalkSession& talk, StepPictures& pictures) {
  const bool is_last = talk.current() + 1 == talk.talk().steps.size();
  canvas.text(area.cut_top(tall::kField, gap::kSnug), is_last ? "This is the last step." : "Next",
              {font::kLarge, canvas.theme().muted});
  if (is_last) return;
  const TalkStep& next = talk.talk().steps[talk.current() + 1];
  pictures.draw(canvas, area.cut_top(area.w * 0.62F, gap::kUsual), next);
  const auto clip = canvas.cropped(area);
  canvas.paragraph(area, label_of(next), {font::kTitle, {}, Face::Bold});
}

}  // namespace

void draw_notes_page(Canvas& canvas, const AppState& state, StepPictures& pictures,
                     const LectureClock& clock) {
  const Theme& theme = canvas.theme();
  const TalkSession& talk = state.talk();
  Rect area = canvas.bounds().inset(gap::kLoose);
  Rect top = area.cut_top(44, gap::kWide).inset(gap::kUsual, 0);
  top.cut_right(canvas.text(top, clock.time_of_day, {font::kDisplay, {}, Face::Bold, Align::Right}),
                gap::kBroad);
  top.cut_right(canvas.text(top, fmt::format("{} min", clock.minutes_gone),
                            {font::kDisplay, theme.accent, Face::Regular, Align::Right}),
                gap::kBroad);
  if (!talk.active()) {
    canvas.text(area, "No talk is open. K adds what is on screen to one.",
                {font::kTitle, theme.muted, Face::Regular, Align::Centre});
    return;
  }
  const bool is_blank = state.presenting() && state.presenting()->blank;
  const char* remark = is_blank                     ? " · the screen is blank"
                       : talk.scripted() == nullptr ? " · F2 returns to it"
                                                    : "";
  canvas.text(top, fmt::format("Step {} of {}{}", talk.current() + 1, talk.talk().steps.size(), remark),
              {font::kTitle, theme.muted});
  const Rect next = area.cut_right(area.w * 0.36F, gap::kWide);
  for (const Rect ground : {area, next}) canvas.box(ground, theme.panel, corner::kPanel);
  draw_step_notes(canvas, area.inset(gap::kBroad, gap::kLoose), talk.step());
  draw_next_step(canvas, next.inset(gap::kLoose), talk, pictures);
}

}  // namespace warpwalk
