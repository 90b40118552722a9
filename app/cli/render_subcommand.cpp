// warpwalk render: draws what the window would show.
#include <fmt/core.h>

#include <utility>

#include "app/cli/picture_options.h"
#include "app/cli/run_options.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "app/export/export.h"
#include "app/export/headless.h"
#include "app/main_window/screens.h"
#include "app/panels/panel_list.h"
#include "core/base/input_files.h"
#include "core/base/os.h"
#include "core/base/phrases.h"
#include "core/base/text_file.h"
#include "core/lesson/course.h"

namespace warpwalk::cli {
namespace {

std::vector<std::string> view_words() { return {kViewKeys.begin(), kViewKeys.end()}; }

std::vector<std::string> picture_words() { return {kDataPictureKeys.begin(), kDataPictureKeys.end()}; }

std::vector<std::string> screen_words() {
  std::vector<std::string> keys{"workbench"};
  for (const ScreenEntry& screen : screens()) keys.emplace_back(screen.key);
  return keys;
}

std::vector<std::string> panel_words() {
  std::vector<std::string> keys;
  for (const PanelEntry& panel : kPanels) keys.emplace_back(panel.key);
  return keys;
}

Settings settings_of(const Arguments& arguments) {
  Settings settings{.dark = wants_dark(arguments), .terms = pinned_terms(arguments)};
  for (const std::string& word : arguments.all("--panel"))
    settings.panels.push_back(
        panel_words()[Arguments{{{"--panel", {word}}}}.choice("--panel", panel_words())]);
  return settings;
}

// A picture of a lesson shows its question answered.
void open_lesson_on(AppState& state, const Arguments& arguments, const command::Open& open) {
  state.open(open);
  state.apply(lesson_action::GoTo{chosen_step(arguments, open).value_or(0)});
  settle_lesson(state);
  if (state.tutor().is_asking()) state.apply(lesson_action::Answer{});
  settle_lesson(state);
}

void choose_place(AppState& state, const Arguments& arguments, bool seeks) {
  const Plan& plan = state.frame().plan();
  if (arguments.has("--block"))
    state.apply(command::GoToBlock{arguments.whole("--block", 0, 0, plan.launch.grid.volume() - 1)});
  state.tick(0);
  Selection selection = state.frame().selection;
  selection.seat.warp = arguments.whole("--warp", selection.seat.warp, 0, plan.warps_per_block - 1);
  selection.by_instruction = selection.by_instruction || arguments.has("--instructions");
  if (arguments.has("--lane")) selection.lane = arguments.whole("--lane", 0, 0, plan.warp_width - 1);
  if (state.look().view == View::Data && arguments.has("--block"))
    selection.followed_block = arguments.whole("--block", 0);
  if (arguments.has("--element")) {
    const dataflow::Arrays& arrays = *state.frame().data->arrays;
    const dataflow::Element element = element_named(arrays, arguments.text("--element"));
    selection.cell = cell_for(arrays, {element.array, element.first}, 0);
  }
  state.apply(command::Select{selection});
  if (arguments.has("--at"))
    state.apply(command::Seek{arguments.text("--at") == "end" ? kNever : arguments.whole("--at", 0)});
  state.tick(0);
  if (!arguments.has("--at") && !arguments.has("--statements") && seeks) go_to_telling_moment(state);
  for (std::uint64_t left = arguments.whole("--statements", 0, 0, 100'000); left > 0; --left) {
    state.apply(command::Step{Direction::Forward, StepUnit::Statement});
    state.tick(0);
  }
  if (arguments.has("--finding")) {
    if (state.frame().checks->findings.empty())
      throw InputError({}, "`--finding` was given, but the checks found no mistake");
    state.apply(
        command::GoToFinding{arguments.whole("--finding", 1, 1, state.frame().checks->findings.size()) - 1});
    if (state.look().view != View::Data) state.apply(action::ShowView{View::Memory, false});
    state.tick(0);
  }
}

int render_file(const Arguments& arguments) {
  ExportRequest request{arguments.text("--out"), viewport_of(arguments), arguments.has("--slide"),
                        arguments.whole("--until", kNever),
                        static_cast<double>(arguments.whole("--seconds", 10, 1, 300))};
  if (const bool in_lines = arguments.has("--progress"); in_lines || os::terminal_columns(stderr) > 0)
    request.progress = [in_lines, told = -1](float share) mutable {
      const auto percent = static_cast<int>(100 * share);
      if (std::exchange(told, percent) != percent)
        tell(fmt::format("{}%{}", percent, in_lines ? '\n' : '\r'));
    };
  const bool stretch = is_stretch(request.file);
  const command::Open open = open_request(arguments);

  const bool asks_of_data = arguments.has("--show") || arguments.has("--element");
  const auto view = static_cast<View>(arguments.choice(
      "--view", view_words(), static_cast<std::size_t>(asks_of_data ? View::Data : View::Chip)));
  if (asks_of_data && view != View::Data)
    throw InputError({}, "`--show` and `--element` go only with `--view data`");
  const bool names_view = arguments.has("--view") || asks_of_data;
  MainWindow window({.opens_on_data = !names_view && language_of(open.file)});
  AppState& state = window.state;
  state.apply(settings_of(arguments));
  state.apply(Comparison{.build = build_of(arguments, Build::Optimised)});
  const auto picture = static_cast<DataPicture>(arguments.choice("--show", picture_words()));
  const std::size_t screen = arguments.choice("--screen", screen_words());
  if (screen > 0) state.apply(action::ShowScreen{screens()[screen - 1].screen});

  const std::optional<std::size_t> step = chosen_step(arguments, open);
  if (const std::vector<std::string> files = talk_files(arguments); !files.empty())
    open_talk_on(state, files, step.value_or(0), open.limits);
  else if (lesson_file_for(open.file))
    open_lesson_on(state, arguments, open);
  else
    open_on(state, open);
  if (names_view) state.apply(action::ShowView{view, false});
  if (StageLook look = state.look(); arguments.has("--show")) {
    look.data.picture = picture;
    state.apply(look);
  }
  const bool has_own_moment =
      state.tutor().active() || state.talk().active() || ending_of(open.file) == kMomentEnding;
  choose_place(state, arguments, !stretch && !has_own_moment);

  refuse_input_file(request.file);
  if (const std::string remark = export_file(window, request); !remark.empty())
    tell(printable(remark) + "\n");
  tell(fmt::format("Wrote {}\n", printable(request.file)));
  return kSuccess;
}

}  // namespace

Subcommand render_subcommand() {
  const Options own = {
      required(file_option()),
      required({"--out", "FILE",
                "A picture (.png .svg), a film (.gif .mp4), a transcript (.txt), a moment (.moment), or all "
                "of a lesson or a talk (.pdf .html .talk)"}),
      {.name = "--view", .value = "VIEW", .help = list_of(view_words()), .suggest = view_words},
      {.name = "--show",
       .value = "PICTURE",
       .help = "Of the data: " + list_of(picture_words()) + "; by default the one that says most",
       .suggest = picture_words},
      {"--element", "NAME[INDEX]", "Select this element of the data, and light up its sources"},
      {"--at", "CYCLE", "A cycle or `end`; by default a telling moment, or the start of a film"},
      {"--until", "CYCLE", "Where a film or a transcript ends"},
      {"--seconds", "N", "A film's length; 10 by default"},
      {"--progress", "",
       "Write a film's progress to stderr as lines such as `42%`, also where that is no terminal"},
      {"--slide", "", "Only the stage and its caption"},
      {"--block", "N", "Select the place on the chip where this block runs"},
      {"--warp", "N", "Select this warp of the block"},
      {"--lane", "N", "Select this lane"},
      {"--statements", "N", "Step this many statements of the selected warp further"},
      {"--instructions", "", "Show the warp's instructions in place of its statements"},
      {"--finding", "N", "Show the Nth mistake that the checks find"},
      {.name = "--panel",
       .value = "NAME",
       .help = "Open this panel: " + list_of(panel_words()),
       .repeats = true,
       .suggest = panel_words},
      {.name = "--screen",
       .value = "NAME",
       .help = "Show a screen of the top bar in place of the run",
       .suggest = screen_words},
      terms_option()};

  return {"render",
          "Draw a picture, a film or a transcript of a run, with no display",
          concatenated({own, picture_options()}),
          {"warpwalk render scene.yaml --out chip.png --preset h100",
           "warpwalk render banks --view memory --slide --theme light --out banks.svg",
           "warpwalk render reduce.cu --view data --show steps --slide --out tree.png",
           "warpwalk render scene.yaml --at 0 --until 200 --slide --size 1280x720 --out start.mp4"},
          render_file};
}

}  // namespace warpwalk::cli
