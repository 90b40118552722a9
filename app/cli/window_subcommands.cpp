// warpwalk [FILE] opens the window, and warpwalk render draws what it would show.
#include <utility>

#include "app/cli/lesson_text.h"
#include "app/cli/picture_options.h"
#include "app/cli/report_text.h"
#include "app/cli/run_options.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "app/desk/catalogue.h"
#include "app/window/export.h"
#include "app/window/window.h"
#include "core/base/os.h"
#include "core/base/suggest.h"
#include "core/lesson/course.h"
#include "render/gl/offscreen.h"

namespace warpwalk::cli {
namespace {

std::vector<std::string> view_words() { return {kViewKeys.begin(), kViewKeys.end()}; }

std::vector<std::string> screen_words() {
  std::vector<std::string> keys{"workbench"};
  for (const ScreenEntry& screen : screens()) keys.push_back(screen.key);
  return keys;
}

std::vector<std::string> openable_words() {
  std::vector<std::string> words = example_words();
  for (const std::string& id : lesson_ids()) words.push_back(id);
  return words;
}

Option file_option(bool required) {
  return {"FILE",
          "",
          "A scene, a kernel source, a saved moment or a lesson; or the name of an example or a lesson",
          required,
          false,
          openable_words};
}

std::vector<Option> picture_options() {
  return {preset_option(),
          kernel_option(),
          build_option(Build::Written),
          seed_option(),
          {"--step", "N", "Of a lesson; by default where you stopped, or the first"},
          theme_option(),
          size_option()};
}

command::Open open_request(const Arguments& arguments) {
  return {file_or_example(arguments.text("FILE", examples().front().file)),
          arguments.text("--preset"),
          arguments.text("--kernel"),
          build_of(arguments, Build::Written),
          arguments.whole("--seed", 0),
          arguments.limits()};
}

std::optional<std::size_t> lesson_step(const Arguments& arguments, const command::Open& open) {
  if (!arguments.has("--step")) return std::nullopt;
  const auto file = lesson_file_for(open.file);
  if (!file) throw InputError({}, "`--step` goes only with a lesson");
  return arguments.whole("--step", 1, 1, load_lesson(*file, open.limits).steps.size()) - 1;
}

// A picture of a lesson shows its question answered.
void open_lesson_on(Desk& desk, const Arguments& arguments, const command::Open& open) {
  desk.open(open);
  desk.tutor.go_to(lesson_step(arguments, open).value_or(0));
  settle_lesson(desk);
  if (desk.tutor.is_asking()) desk.tutor.answer({});
  settle_lesson(desk);
}

void open_on(Desk& desk, const command::Open& request) {
  desk.open(request);
  desk.tick(0);
  if (!desk.frame().loaded) {
    const InputError error(desk.frame().errors);
    const bool has_code = std::ranges::any_of(
        error.diagnostics(), [](const Diagnostic& d) { return d.place.file.ends_with("#code"); });
    if (!has_code) throw error;
    throw placed_in_scene(error, ending_of(request.file) == kMomentEnding
                                     ? load_moment(request.file).setup.scene
                                     : load_scene(request.file));
  }
}

// With no cycle given, a picture shows a moment at which its view has something to tell.
void go_to_telling_moment(Desk& desk) {
  const auto run = [&](const Command& command) {
    desk.send(command);
    desk.tick(0);
  };
  if (desk.stage.view <= View::Multiprocessor) {
    Cycle liveliest = 0;
    std::size_t most = 0;
    for (Cycle part = 3; part < 18; ++part) {
      run(command::Seek{desk.frame().last_cycle() * part / 24});
      std::set<Stall> reasons;
      for (const WarpState& warp : desk.frame().warps) reasons.insert(warp.status.stall);
      reasons.erase(Stall::Finished);
      if (desk.frame().block && reasons.size() > most)
        std::tie(most, liveliest) = std::pair(reasons.size(), desk.frame().now);
    }
    run(command::Seek{liveliest});
    if (desk.stage.view == View::Multiprocessor)
      run(command::Step{desk.frame().block ? Direction::Forward : Direction::Back, StepUnit::Instruction});
  } else {
    run(command::Step{Direction::Forward, StepUnit::Access});
  }
  if (desk.frame().ended() || desk.frame().now == 0) {
    run(command::Seek{0});
    run(command::Step{Direction::Forward, StepUnit::Instruction});
  }
}

void choose_place(Desk& desk, const Arguments& arguments, bool seeks) {
  const Plan& plan = desk.frame().plan();
  if (arguments.has("--block"))
    desk.send(command::GoToBlock{arguments.whole("--block", 0, 0, plan.launch.grid.volume() - 1)});
  desk.tick(0);
  Selection selection = desk.frame().selection;
  selection.seat.warp = arguments.whole("--warp", selection.seat.warp, 0, plan.warps_per_block - 1);
  if (arguments.has("--lane")) selection.lane = arguments.whole("--lane", 0, 0, plan.warp_width - 1);
  desk.send(command::Select{selection});
  if (arguments.has("--at"))
    desk.send(command::Seek{arguments.text("--at") == "end" ? kNever : arguments.whole("--at", 0)});
  desk.tick(0);
  if (!arguments.has("--at") && seeks) go_to_telling_moment(desk);
  if (arguments.has("--finding")) {
    if (desk.frame().checks->findings.empty())
      throw InputError({}, "`--finding` was given, but the checks found no mistake");
    desk.send(
        command::GoToFinding{arguments.whole("--finding", 1, 1, desk.frame().checks->findings.size()) - 1});
    desk.stage.jump_to(View::Memory);
    desk.tick(0);
  }
}

int render_file(const Arguments& arguments) {
  ExportRequest request{arguments.text("--out"), size_of(arguments), arguments.has("--slide"),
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
  Workbench workbench;
  Desk& desk = workbench.desk;
  desk.settings.dark = wants_dark(arguments);
  desk.settings.terms = pinned_terms(arguments);
  const auto view = static_cast<View>(arguments.choice("--view", view_words()));
  const std::vector<std::string> keys = screen_words();
  if (const std::size_t screen = arguments.choice("--screen", keys); screen > 0) desk.screen = keys[screen];
  const bool is_lesson = lesson_step(arguments, open) || lesson_file_for(open.file);
  is_lesson ? open_lesson_on(desk, arguments, open) : open_on(desk, open);
  if (arguments.has("--view")) desk.stage.jump_to(view);
  choose_place(desk, arguments, !stretch && !is_lesson && ending_of(open.file) != kMomentEnding);
  if (const std::string remark = export_file(workbench, request); !remark.empty())
    tell(printable(remark) + "\n");
  tell(fmt::format("Wrote {}\n", printable(request.file)));
  return kSuccess;
}

int run_without_display(const Arguments& arguments, const command::Open& open) {
  if (const auto lesson = lesson_file_for(open.file)) {
    print_lesson(arguments, *lesson);
    tell(
        "\nThere is no display, so the window did not open. `warpwalk lessons --html` makes a web page with "
        "the pictures.\n");
    return kSuccess;
  }
  Workbench workbench;
  Desk& desk = workbench.desk;
  desk.settings.dark = wants_dark(arguments);
  open_on(desk, open);
  if (ending_of(open.file) != kMomentEnding) go_to_telling_moment(desk);
  const Setup setup = desk.frame().loaded->setup;
  const Outcome outcome =
      run_scene(setup.scene, desk.frame().preset(), {setup.build, setup.seed, setup.limits},
                {Mode::Cycles, setup.build == Build::Written});
  print(report_text(outcome));
  const std::filesystem::path name = std::filesystem::path(source_name(*desk.frame().loaded)).stem() +=
      ".png";
  const std::string file = os::cache_folder() / "pictures" / name;
  export_file(workbench, {file, size_of(arguments)});
  tell(fmt::format("\nThere is no display, so the window did not open. A picture of it is in {}\n",
                   printable(file)));
  return outcome.passed() ? kSuccess : kKernelFailed;
}

int open_window(const Arguments& arguments) {
  // With nothing to present, presenter mode plays the opening example.
  const bool unnamed = !arguments.has("FILE"), presents = arguments.has("--present");
  WindowRequest request{open_request(arguments), unnamed && presents, presents};
  request.home = unnamed && !presents;
  request.step = lesson_step(arguments, request.open);
  if (arguments.has("--theme")) request.dark = wants_dark(arguments);
  if (arguments.has("--size")) {
    request.width = static_cast<int>(size_of(arguments).width);
    request.height = static_cast<int>(size_of(arguments).height);
  }
  return run_window(request) ? kSuccess : run_without_display(arguments, request.open);
}

}  // namespace

Subcommand window_subcommand() {
  std::vector<Option> options = picture_options();
  options.insert(options.begin(), file_option(false));
  options.push_back({"--present", "", "Start in presenter mode"});
  return {"window",
          "Walk through a kernel in the window; this is what runs if no command is named",
          options,
          {"warpwalk", "warpwalk transpose.cu --preset h100", "warpwalk banks --present"},
          open_window};
}

Subcommand render_subcommand() {
  std::vector<Option> options = {
      file_option(true),
      {"--out", "FILE",
       "A picture (.png .svg), a film (.gif .mp4), a transcript (.txt) or a moment (.moment)", true},
      {.name = "--view", .value = "VIEW", .help = list_of(view_words()), .suggest = view_words},
      {"--at", "CYCLE", "A cycle or `end`; by default a telling moment, or the start of a film"},
      {"--until", "CYCLE", "Where a film or a transcript ends"},
      {"--seconds", "N", "A film's length; 10 by default"},
      {"--progress", "",
       "Write a film's progress to stderr as lines such as `42%`, also where that is no terminal"},
      {"--slide", "", "Only the stage and its caption"},
      {"--block", "N", "Select the place on the chip where this block runs"},
      {"--warp", "N", "Select this warp of the block"},
      {"--lane", "N", "Select this lane"},
      {"--finding", "N", "Show the Nth mistake that the checks find"},
      {.name = "--screen",
       .value = "NAME",
       .help = "Show a screen of the top bar in place of the workbench",
       .suggest = screen_words},
      terms_option()};
  for (const Option& option : picture_options()) options.push_back(option);
  return {"render",
          "Draw a picture, a film or a transcript of a run, with no display",
          options,
          {"warpwalk render scene.yaml --out chip.png --preset h100",
           "warpwalk render banks --view memory --slide --theme light --out banks.svg",
           "warpwalk render scene.yaml --at 0 --until 200 --slide --size 1280x720 --out start.mp4"},
          render_file};
}

}  // namespace warpwalk::cli
