#include "app/web/reports.h"

#include <deque>

#include "app/state/catalogue.h"
#include "core/base/side_loop.h"
#include "core/scene/report_json.h"
#include "core/scene/scene_reader.h"

namespace warpwalk::web {
namespace {

// The text stands among the examples, so that theirs find their sources.
std::string report_of(const Message& message) {
  Limits limits{.memory_bytes = 3ULL << 30};  // More than the window has, since no history is kept.
  limits.instructions = kMostUnattendedInstructions;
  const Scene scene =
      parse_scene(message.value("scene", ""),
                  std::filesystem::path(examples().front().file).replace_filename("scene.yaml"), limits);
  try {
    const Preset preset = preset_for(scene, message.value("preset", ""), limits);
    return report_json(
               run_scene(scene, preset, {Build::Optimised, 0, limits}, {.cores = 1, .checks_beside = true}))
        .text();
  } catch (const InputError& error) {
    throw placed_in_scene(error, scene);
  }
}

}  // namespace

void start_report(const Message& message) {
  static std::deque<Message> waiting;
  static SideLoop loop([] {
    if (waiting.empty()) return false;
    Message answer{{"id", waiting.front().at("id")}};
    try {
      answer["report"] = report_of(waiting.front());
    } catch (const NotYet&) {
      return false;
    } catch (const std::exception& error) {
      answer["error"] = error.what();
    }
    waiting.pop_front();
    tell("reported", answer);
    return true;
  });
  waiting.push_back(message);
  loop.poke();
}

}  // namespace warpwalk::web
