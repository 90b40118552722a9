// warpwalk run: a scene or a source file, from start to finish.
#include <fmt/core.h>

#include "app/cli/report_text.h"
#include "app/cli/run_options.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "core/base/os.h"
#include "core/base/phrases.h"
#include "core/scene/report_json.h"

namespace warpwalk::cli {
namespace {

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { show(""); }

  ProgressReport callback() {
    if (os::terminal_columns(stderr) == 0) return {};
    return [this](const Run& run) {
      show(fmt::format("{} of {} blocks done, {} warp instructions",
                       with_commas(run.device().blocks_finished),
                       with_commas(run.plan().launch.grid.volume()), with_commas(run.device().instructions)));
    };
  }

 private:
  void show(const std::string& text) {
    if (shown_ > 0 || !text.empty()) tell("\r" + std::string(shown_, ' ') + "\r" + text);
    shown_ = text.size();
  }
  std::size_t shown_ = 0;
};

void tell_warnings(const Outcome& outcome, const Scene& scene) {
  const InputError placed = placed_in_scene(InputError(outcome.prepared.compiled->warnings), scene);
  for (const Diagnostic& warning : placed.diagnostics()) tell_warning(warning);
}

int run_file(const Arguments& arguments) {
  const PrepareOptions prepare_options = prepare_options_of(arguments);
  const RunOptions run_options = run_options_of(arguments);
  if (arguments.text("--save", ".").empty()) throw InputError({}, "--save needs the name of a folder");
  const Scene scene = open_and_show(arguments.text("FILE"), arguments);
  const Preset preset = preset_for(scene, arguments.text("--preset"), prepare_options.limits);
  use_terms(arguments, {&preset, 1});
  try {
    const Outcome outcome = run_scene(scene, preset, prepare_options, run_options, ProgressLine().callback());
    tell_warnings(outcome, scene);
    if (arguments.has("--save"))
      save_buffers(outcome.prepared.buffers, outcome.memory, arguments.text("--save"));
    const auto listing = arguments.has("--counters") ? CounterListing::All : CounterListing::Headlines;
    print(arguments.has("--json") ? report_json(outcome).text() : report_text(outcome, listing));
    return outcome.passed() ? kSuccess : kFailed;
  } catch (const InputError& error) {
    throw placed_in_scene(error, scene);
  }
}

}  // namespace

Subcommand run_subcommand() {
  const Options options = concatenated({{{.name = "FILE",
                                          .help = "A scene (.yaml), an example's name, or a kernel source "
                                                  "(.cu .hip .cl .metal .ptx) for which a scene is proposed",
                                          .required = true,
                                          .suggest = example_words},
                                         preset_option(),
                                         kernel_option()},
                                        model_options(),
                                        {terms_option(),
                                         {"--counters", "", "List every counter in the report"},
                                         {"--save", "DIR", "Write each buffer to DIR/NAME.npy after the run"},
                                         {"--json", "", "Print the report as JSON"}}});
  return {"run",
          "Run a kernel, and report its results, its costs and its mistakes",
          options,
          {"warpwalk run transpose.cu --preset h100", "warpwalk run scene.yaml --check",
           "warpwalk run scene.yaml --mode counts --json --save results"},
          run_file};
}

}  // namespace warpwalk::cli
