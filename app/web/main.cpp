// The page's program: it takes the messages of page/engine.js, and hands each to its part.
#include <emscripten.h>

#include <cstdlib>

#include "app/state/catalogue.h"
#include "app/state/error_text.h"
#include "app/web/compiling.h"
#include "app/web/page_window.h"
#include "app/web/reports.h"
#include "app/web/system.h"
#include "core/base/os.h"
#include "core/lesson/course.h"
#include "core/preset/load.h"

namespace warpwalk::web {
namespace {

// As links, which the browser's storage leaves out.
void offer_lecturers_presets() {
  for (const std::string& file : lecturers_files()) {
    if (!is_preset_file(file)) continue;
    const std::filesystem::path link = saved_preset_file(std::filesystem::path(file).stem());
    std::error_code ignored;
    std::filesystem::create_directories(link.parent_path(), ignored);
    std::filesystem::create_symlink(file, link, ignored);
  }
}

void start(const Message& message, std::optional<PageWindow>& window) try {
  const std::string home = message.at("home");
  setenv("HOME", home.c_str(), 1);
  std::filesystem::current_path(home);
  note_locked_files(message.at("locked"));
  offer_lecturers_presets();
  window.emplace(message);
} catch (const InputError& error) {
  tell("failed", {{"text", error_text(error.diagnostics().front())}});
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void receive(const char* json) {
  static std::optional<PageWindow> window;
  const Message message = Message::parse(json, nullptr, false);
  if (message.is_discarded()) return;  // Half of a pair of UTF-16 units was typed.
  const std::string kind = message.at("kind");
  if (kind == "start") return start(message, window);
  if (kind == "run") return start_report(message);
  if (kind == "compiled") take_compiled(message);
  if (window) window->receive(message);
}

}  // namespace warpwalk::web
