#include "app/workbench/window_title.h"

#include <fmt/core.h>

#include "app/workbench/screens.h"
#include "core/base/phrases.h"

namespace warpwalk {
namespace {

std::string lesson_title(const Desk& desk) {
  const Tutor& tutor = desk.tutor;
  const std::string title =
      fmt::format("{} · step {} of {}", tutor.lesson().title, tutor.step() + 1, tutor.lesson().steps.size());
  if (tutor.is_asking()) return title + " · question";
  if (tutor.task.mark && tutor.task.mark->passed()) return title + " · solved";
  return desk.editing && !tutor.busy() ? title + " · editing" : title;
}

std::string run_title(const Desk& desk) {
  const Frame& frame = desk.frame();
  return fmt::format("{} · {} · {} view · {}", source_name(*frame.loaded), frame.preset().name,
                     kViewKeys[static_cast<int>(desk.stage.view)],
                     desk.player.playing() ? "playing" : fmt::format("cycle {}", frame.now));
}

std::string subject_title(const Desk& desk) {
  if (const ScreenEntry* screen = shown_screen(desk)) return screen->label;
  if (desk.tutor.active()) return lesson_title(desk);
  if (desk.document.is_draft()) return desk.document.name() + " · not run yet";
  return desk.frame().loaded ? run_title(desk) : "";
}

}  // namespace

std::string window_title(const Desk& desk) {
  std::string title = subject_title(desk);
  if (title.empty()) return "Warpwalk";
  if (desk.document.unsaved() && !desk.tutor.active()) title.insert(0, "*");
  if (desk.exporting) title += " · exporting " + percent(desk.exporting->share);
  return title + " — Warpwalk";
}

}  // namespace warpwalk
