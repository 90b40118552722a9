// warpwalk [FILE]: opens the window, or with no display reports and draws instead.
#include <fmt/core.h>

#include "app/cli/lesson_text.h"
#include "app/cli/picture_options.h"
#include "app/cli/report_text.h"
#include "app/cli/run_options.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "app/export/export.h"
#include "app/export/headless.h"
#include "app/platform/window.h"
#include "core/base/os.h"
#include "core/base/text_file.h"
#include "core/lesson/course.h"
#include "core/moment/link.h"

namespace warpwalk::cli {
namespace {

int run_without_display(const Arguments& arguments, const command::Open& open) {
  if (const auto lesson = lesson_file_for(open.file)) {
    print_lesson(arguments, *lesson);
    tell(
        "\nThere is no display, so the window did not open. `warpwalk lessons --html` makes a web page with "
        "the pictures.\n");
    return kSuccess;
  }
  MainWindow window;
  AppState& state = window.state;
  state.apply(Settings{.dark = wants_dark(arguments)});
  if (const std::vector<std::string> files = talk_files(arguments); !files.empty())
    open_talk_on(state, files, chosen_step(arguments, open).value_or(0), open.limits);
  else
    open_on(state, open);
  if (ending_of(open.file) != kMomentEnding && !is_link(fragment_of(open.file).value_or("")) &&
      !state.talk().active())
    go_to_telling_moment(state);
  const Setup setup = state.frame().loaded->setup;
  const Outcome outcome =
      run_scene(setup.scene, state.frame().preset(), {setup.build, setup.seed, setup.limits},
                {.cores = 0, .checks_beside = true});
  use_terms(arguments, {&state.frame().preset(), 1});
  print(report_text(outcome));
  const std::filesystem::path name = std::filesystem::path(source_name(*state.frame().loaded)).stem() +=
      ".png";
  const std::string file = os::cache_folder() / "pictures" / name;
  export_file(window, {file, viewport_of(arguments)});
  tell(fmt::format("\nThere is no display, so the window did not open. A picture of it is in {}\n",
                   printable(file)));
  return outcome.passed() ? kSuccess : kFailed;
}

int open_window(const Arguments& arguments) {
  // With nothing to present, presenter mode plays the opening example.
  const bool unnamed = !arguments.has("FILE"), presents = arguments.has("--present");
  WindowRequest request{open_request(arguments), unnamed && presents, presents};
  request.home = unnamed && !presents;
  request.step = chosen_step(arguments, request.open);
  request.talk_files = talk_files(arguments);
  request.compared_build = build_of(arguments, Build::Optimised);
  if (arguments.has("--theme")) request.dark = wants_dark(arguments);
  if (arguments.has("--size")) {
    request.width = static_cast<int>(viewport_of(arguments).width);
    request.height = static_cast<int>(viewport_of(arguments).height);
  }
  return run_window(request) ? kSuccess : run_without_display(arguments, request.open);
}

}  // namespace

Subcommand window_subcommand() {
  return {"window",
          "Walk through a kernel in the window; this is what runs if no command is named",
          concatenated({{file_option()}, picture_options(), {{"--present", "", "Start in presenter mode"}}}),
          {"warpwalk", "warpwalk transpose.cu --preset h100", "warpwalk banks --present",
           "warpwalk tiling.talk --present"},
          open_window};
}

}  // namespace warpwalk::cli
