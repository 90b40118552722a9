#include "app/main_window/window_title.h"

#include <fmt/core.h>

#include "app/main_window/screens.h"
#include "core/base/phrases.h"

namespace warpwalk {
namespace {

std::string lesson_title(const AppState& state) {
  const Tutor& tutor = state.tutor();
  const std::string title =
      fmt::format("{} · step {} of {}", tutor.lesson().title, tutor.step() + 1, tutor.lesson().steps.size());
  if (tutor.is_asking()) return title + " · question";
  if (tutor.task.mark && tutor.task.mark->passed()) return title + " · solved";
  return state.is_editing() && !tutor.busy() ? title + " · editing" : title;
}

std::string run_title(const AppState& state) {
  const Frame& frame = state.frame();
  return fmt::format("{} · {} · {} view · {}", source_name(*frame.loaded), frame.preset().name,
                     kViewKeys[static_cast<int>(state.look().view)],
                     state.player().playing() ? "playing" : fmt::format("cycle {}", frame.now));
}

std::string subject_title(const AppState& state) {
  if (const ScreenEntry* screen = shown_screen(state)) return std::string(screen->label);
  if (state.tutor().active()) return lesson_title(state);
  if (state.document().is_draft()) return state.document().name() + " · not run yet";
  return state.frame().loaded ? run_title(state) : "";
}

}  // namespace

std::string window_title(const AppState& state) {
  std::string title = subject_title(state);
  if (title.empty()) return "Warpwalk";
  if (const TalkSession& talk = state.talk(); talk.active())
    title.insert(
        0, fmt::format("{} {} of {}{} · ", talk.scripted() != nullptr ? "Step" : "Away from step",
                       talk.current() + 1, talk.talk().steps.size(), talk.is_asking() ? " · question" : ""));
  if ((state.document().unsaved() && !state.tutor().active() && !state.talk().holds_edits()) ||
      state.talk().unsaved())
    title.insert(0, "*");
  if (state.exporting()) title += " · exporting " + percent(state.exporting()->share);
  return title + " — Warpwalk";
}

}  // namespace warpwalk
