#include "app/main_window/spoken_text.h"

#include "app/panels/stage_panel.h"
#include "core/glossary/glossary.h"

namespace warpwalk {
namespace {

std::string spoken_lesson(const Tutor& tutor, Vocabulary vocabulary) {
  const Page& page = *tutor.page();
  std::string text = rewrite(page.title, vocabulary) + "\n";
  const auto add = [&](const Prose& prose) { text += plain_text(in_terms(prose, vocabulary)) + "\n"; };
  add(page.text);
  if (page.question) {
    add(page.question->prompt);
    for (const PageQuestion::Choice& choice : page.question->choices) add(choice.label);
  }
  if (!tutor.is_asking()) add(page.explanation);
  for (std::size_t hint = 0; hint < std::min(tutor.task.hints_shown, page.hints.size()); ++hint)
    add(page.hints[hint]);
  return text;
}

}  // namespace

SpokenText spoken_text(const AppState& state) {
  SpokenText spoken;
  const Tutor& tutor = state.tutor();
  const bool shows_run = state.shows<screen::Run>() && state.frame().loaded && !state.document().is_draft();
  if (shows_run && tutor.active() && tutor.page() != nullptr)
    spoken.lesson = spoken_lesson(tutor, state.vocabulary());
  // A caption may give a question's answer away.
  if (shows_run && !state.player().playing() && !tutor.is_asking() && !state.talk().is_asking())
    spoken.caption = rewrite(caption_of(state), state.vocabulary());
  if (state.notice())
    spoken.notice = state.notice()->text;
  else if (!state.frame().errors.empty() && state.document().setup() != nullptr)
    spoken.notice = state.document().describe(state.frame().errors.front());
  for (std::string* text : {&spoken.lesson, &spoken.caption, &spoken.notice}) std::erase(*text, '`');
  return spoken;
}

}  // namespace warpwalk
