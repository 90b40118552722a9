#include "app/cli/run_options.h"

#include <fmt/core.h>

#include "app/cli/terminal.h"
#include "app/state/catalogue.h"
#include "core/base/text.h"
#include "core/preset/load.h"
#include "core/proposal/proposal.h"
#include "core/scene/report_json.h"
#include "core/scene/scene_writer.h"

namespace warpwalk::cli {

namespace {

std::vector<std::string> mode_words() {
  std::vector<std::string> words;
  for (const Mode mode : {Mode::Values, Mode::Counts, Mode::Cycles}) words.emplace_back(mode_key(mode));
  return words;
}

}  // namespace

std::vector<std::string> preset_words() {
  std::vector<std::string> ids = builtin_preset_ids();
  for (const std::string& id : saved_preset_ids()) ids.push_back(id);
  return ids;
}

std::vector<std::string> example_words() {
  std::vector<std::string> ids;
  for (const Example& example : examples()) ids.push_back(example.id);
  return ids;
}

Option preset_option(std::string help) {
  return {.name = "--preset", .value = "P", .help = std::move(help), .suggest = preset_words};
}

Option kernel_option() { return {"--kernel", "NAME", "Which kernel, where the source has several"}; }

Option include_option() {
  return {.name = "-I", .value = "DIR", .help = "Look for headers here too", .repeats = true};
}
Option define_option() {
  return {.name = "-D", .value = "NAME[=VALUE]", .help = "Define a macro", .repeats = true};
}
SourceFlags source_flags_of(const Arguments& arguments) { return {arguments.all("-D"), arguments.all("-I")}; }

Option build_option(Build otherwise) {
  const auto mark = [&](Build build) { return build == otherwise ? ", the default," : ""; };
  return {
      .name = "--build",
      .value = "BUILD",
      .help = fmt::format(
          "`optimised`{} is what a real compiler would run; `written`{} keeps every branch and memory access",
          mark(Build::Optimised), mark(Build::Written)),
      .suggest = build_names};
}

Option seed_option() {
  return {"--seed", "N", "Shuffle the order of blocks and warps; 0, the default, keeps them in order"};
}

Options model_options() {
  return {
      {.name = "--mode",
       .value = "MODE",
       .help =
           "`values` only computes; `counts` adds the counters; `cycles`, the default, adds the timing model",
       .suggest = mode_words},
      build_option(Build::Optimised),
      {"--check", "",
       "Look for races and other mistakes in any mode, and take the figures from the `written` build"},
      {"--no-check", "", "Leave out the check that runs beside `cycles` mode"},
      seed_option(),
      {"--jobs", "N",
       "How many of this computer's cores to use; all by default. Results do not depend on it"}};
}

Build build_of(const Arguments& arguments, Build otherwise) {
  if (!arguments.has("--build")) return otherwise;
  if (same_word(arguments.text("--build"), "optimized")) return Build::Optimised;
  return arguments.choice("--build", build_names()) == 0 ? Build::Optimised : Build::Written;
}

PrepareOptions prepare_options_of(const Arguments& arguments) {
  const bool written = build_of(arguments, Build::Optimised) == Build::Written;
  if (arguments.has("--check") && arguments.has("--build") && !written)
    tell_warning({{}, "--check runs the `written` build, whatever --build says"});
  Limits limits = arguments.limits();
  if (!arguments.has("--max-instructions")) limits.instructions = kMostUnattendedInstructions;
  return {written || arguments.has("--check") ? Build::Written : Build::Optimised,
          arguments.whole("--seed", 0), limits};
}

RunOptions run_options_of(const Arguments& arguments) {
  constexpr std::uint64_t kMostJobs = 1024;
  if (arguments.has("--check") && arguments.has("--no-check"))
    throw InputError({}, "choose one of --check and --no-check");
  const auto mode =
      static_cast<Mode>(arguments.choice("--mode", mode_words(), static_cast<std::size_t>(Mode::Cycles)));
  return {mode, arguments.has("--check"), static_cast<unsigned>(arguments.whole("--jobs", 0, 1, kMostJobs)),
          mode == Mode::Cycles && !arguments.has("--check") && !arguments.has("--no-check")};
}

Scene open_and_show(const std::string& file, const Arguments& arguments) {
  Proposal opened = open_scene(file_or_example(file), arguments.text("--preset"), arguments.text("--kernel"),
                               arguments.limits(), source_flags_of(arguments));
  if (!opened.scene.proposed) return std::move(opened.scene);
  std::string comments =
      "# A scene proposed from the kernel's signature. To change it, save it as a .yaml file and run that.\n";
  for (const std::string& remark : opened.remarks) comments += "# " + printable(remark) + "\n";
  tell(styled(Style::Faint, comments) + printable(to_yaml(opened.scene)) + "\n");
  return std::move(opened.scene);
}

}  // namespace warpwalk::cli
