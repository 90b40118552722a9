// warpwalk exec: a whole CUDA or HIP program. It is loaded into this process, and ends it.
#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <limits>

#include "app/cli/compiler_flags.h"
#include "app/cli/own_launches.h"
#include "app/cli/progress_line.h"
#include "app/cli/report_text.h"
#include "app/cli/run_options.h"
#include "app/cli/source_text.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "app/cuda_runtime/gpu.h"
#include "core/base/input_files.h"
#include "core/base/os.h"
#include "core/base/os_native.h"
#include "core/base/os_process.h"
#include "core/base/os_sandbox.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/preset/load.h"

namespace warpwalk::cli {
namespace {

// Never destroyed, since the program's own destructors may still call the runtime.
OwnLaunchSender* sender = nullptr;

class Execution {
 public:
  Execution(const Arguments& arguments, const std::vector<ProgramFile>& files, const Preset& preset)
      : arguments_(arguments),
        mode_(run_options_of(arguments).mode),
        status_after_finding_(static_cast<int>(arguments.whole("--error-exitcode", 0, 1, 255))),
        gpu_(files, preset, prepare_options_of(arguments), run_options_of(arguments), voice(),
             arguments.has("--record") || arguments.has("--open") || sender != nullptr) {}

  void set_library(const std::string& library) { gpu_.sites.set_library(library); }

  void finish() {
    gpu_.finish();
    if (sender != nullptr) send_and_exit();
    if (launches_ > kMostListed && !arguments_.has("--quiet"))
      say(fmt::format("{} launches in all", with_commas(launches_)));
    if (const std::uint64_t count = gpu_.past_launches.recalled(); count > 0 && !arguments_.has("--quiet"))
      say(with_commas(count) +
          " of the launches repeated an earlier one on the same input, and took its result");
    if (mode_ == Mode::Cycles && launches_ > 0 && !arguments_.has("--quiet"))
      say(worded(host_sentence(gpu_.timeline.calls(), *gpu_.preset)));
    try {
      if (gpu_.recorder) save_recording();
    } catch (const InputError& error) {
      fail(error);
    } catch (const std::exception& error) {
      fail(InputError({}, error.what()));
    }
    exit_if_found();
  }

 private:
  static constexpr std::uint64_t kMostListed = 50;

  static void say(const std::string& text) { tell(styled(Style::Faint, "warpwalk:") + " " + text + "\n"); }

  [[noreturn]] static void exit_now(int status) {
    std::cout.flush();
    std::fflush(nullptr);
    std::_Exit(status);
  }

  [[noreturn]] void fail(const InputError& error) {
    progress_.clear();
    if (sender != nullptr) sender->send_refusal(error, !gpu_.recorder->recording().sources.empty());
    tell_refusal(error);
    exit_now(kBadInput);
  }

  void exit_if_found() const {
    if (has_found_ && status_after_finding_ != 0) exit_now(status_after_finding_);
  }

  [[noreturn]] void send_and_exit() const {
    sender->send(gpu_.recorder->recording());
    exit_now(kSuccess);
  }

  void stop_if_enough(const Run& run) {
    if (sender == nullptr || !sender->has_enough(run)) return;
    gpu_.recorder->stop("`run` follows only its first launches, and `warpwalk exec` runs them all");
    send_and_exit();
  }

  void tell_finding(const Finding& finding, const Source& source, bool is_mistake) {
    has_found_ |= is_mistake;
    if (sender != nullptr && is_mistake) sender->send(finding);
    if (is_mistake || finding.kind == "partly_checked" || !arguments_.has("--quiet"))
      tell(finding_text(finding, source, is_mistake));
  }

  runtime::Voice voice() {
    return {[this](const Run& run) {
              progress_.show(run);
              stop_if_enough(run);
            },
            [this](const Run& run) {
              progress_.clear();
              summarise(run);
              progress_.count_launches(run, launches_);
              stop_if_enough(run);
            },
            [this](const Finding& finding, const Source& source, bool is_mistake) {
              tell_finding(finding, source, is_mistake);
            },
            [this](const Diagnostic& warning) {
              if (warned_.insert(to_string(warning)).second) tell_warning(warning);
            },
            [this](const InputError& error) { fail(error); },
            [this] {
              if (sender != nullptr) send_and_exit();
              exit_if_found();
            }};
  }

  void summarise(const Run& run) {
    if (++launches_ > kMostListed || arguments_.has("--quiet")) return;
    const Launch& launch = run.plan().launch;
    const Counters counters = run.counters();
    std::string text = launch_text(launch.grid, launch.block);
    if (mode_ == Mode::Cycles)
      text +=
          fmt::format(", {} cycles ({}, a model)", with_commas(run.now()),
                      format_microseconds(static_cast<double>(run.now()) / run.plan().preset().clock_mhz));
    text += fmt::format(", {} warp instructions", with_commas(counters[Counter::WarpInstructions]));
    if (mode_ != Mode::Values)
      text +=
          fmt::format(", {} global transactions", with_commas(counters[Counter::GlobalLoadTransactions] +
                                                              counters[Counter::GlobalStoreTransactions]));
    constexpr std::size_t kLongestName = 100;  // A library's templates can fill pages.
    const std::string &name = launch.kernel->name, label = gpu_.label();
    say(fmt::format(
        "launch {}, {}{}: {}", launches_,
        styled(Style::Name,
               printable(name.size() > kLongestName ? std::string(before(name, "<")) + "<...>" : name)),
        label.empty() ? "" : " in " + printable(label), worded(text)));
  }

  void save_recording() const {
    namespace fs = std::filesystem;
    const fs::path program = arguments_.all("PROGRAM").at(0);
    const std::string file =
        arguments_.text("--record", (os::cache_folder() / "recordings" / program.stem()).string() + ".yaml");
    std::string preset = arguments_.text("--preset");
    if (std::error_code ignored; fs::is_regular_file(preset, ignored))
      preset = fs::proximate(preset, fs::absolute(file).parent_path()).string();
    write_scene(gpu_.recorder->recording(), file, preset, write_output_file);
    say("recorded the run as " + printable(file));
    if (const std::string& cause = gpu_.recorder->recording().cut_short; !cause.empty())
      tell_warning({{file}, "the recording holds only the start of the run: " + cause});
    if (arguments_.has("--open"))
      tell(os::run_process({os::own_program(), "window", fs::absolute(file).string()}, "",
                           std::numeric_limits<double>::infinity())
               .errors);
  }

  Arguments arguments_;
  Mode mode_;
  int status_after_finding_;  // 0 for the program's own.
  bool has_found_ = false;
  ProgressLine progress_;
  std::uint64_t launches_ = 0;
  std::set<std::string> warned_;
  runtime::Gpu gpu_;
};

// Never destroyed either.
Execution* execution = nullptr;

// CUDA's headers here need C++17, which takes nearly all older code too.
std::string standard_for(const ProgramFile& file, const std::string& asked) {
  const bool suits = file.is_c ? !contains(asked, "++") : contains(asked, "++2");
  return suits ? asked : "";
}

std::vector<ProgramFile> program_files(const Arguments& arguments, const Preset& preset) {
  const bool is_cuda = arguments.choice("-x", {"c++", "c", "cu", "hip"}) >= 2;
  std::vector<ProgramFile> files;
  for (const std::string& name : arguments.all("PROGRAM")) {
    Source& source = files.emplace_back(runtime::read_program_file(name, arguments.limits(), is_cuda)).source;
    source.defines = arguments.all("-D");
    source.include_folders = arguments.all("-I");
    source.standard = standard_for(files.back(), arguments.text("--std"));
    aim_at(preset, source);
  }
  return files;
}

std::vector<std::string> link_flags(const Arguments& arguments) {
  std::vector<std::string> flags;
  for (const std::string& folder : arguments.all("-L"))
    flags.insert(flags.end(),
                 {"-L" + folder, "-Xlinker", "-rpath=" + std::filesystem::absolute(folder).string()});
  for (const std::string& library : arguments.all("-l")) flags.push_back("-l" + library);
  return flags;
}

int execute_program(const Arguments& arguments) {
  const Limits limits = arguments.limits();
  const Preset preset = load_preset(arguments.text("--preset", kDefaultPreset), limits);
  use_terms(arguments, {&preset, 1});
  if (const std::string record = lower_case(arguments.text("--record", ".yaml"));
      !record.ends_with(".yaml") && !record.ends_with(".yml"))
    throw InputError({}, "--record takes the name of the scene to write, which ends in .yaml, not " +
                             ticked(arguments.text("--record")));
  if (arguments.has("--record")) refuse_input_file(arguments.text("--record"));
  const std::vector<ProgramFile> files = program_files(arguments, preset);
  try {
    execution = new Execution(arguments, files, preset);
  } catch (const InputError& error) {
    throw runtime::with_unsupported_calls_named(error);
  }
  // Registered before the program is loaded, so that it runs after the program's own handlers.
  std::atexit([] {
    if (execution != nullptr) execution->finish();
  });
  runtime::MainFunction main = nullptr;
  try {
    const std::string library = runtime::build_program(files, link_flags(arguments), limits);
    execution->set_library(library);
    if (sender != nullptr) os::confine_to_reading();
    main = runtime::load_program(library, files[0].source.file);
  } catch (const InputError& error) {
    execution = nullptr;
    throw runtime::with_unsupported_calls_named(error);
  }
  std::vector<std::string> words = {std::filesystem::path(files[0].source.file).replace_extension().string()};
  words.insert(words.end(), arguments.rest.begin(), arguments.rest.end());
  std::vector<char*> vector;
  for (std::string& word : words) vector.push_back(word.data());
  vector.push_back(nullptr);
  // As in a program of its own, an exception that leaves `main` ends in std::terminate.
  std::exit(
      [&]() noexcept { return main(static_cast<int>(words.size()), vector.data(), os::environment()); }());
}

int execute_or_send(const Arguments& arguments) try {
  if (arguments.has(kOwnLaunchesFlag)) sender = new OwnLaunchSender(arguments.text(kOwnLaunchesFlag));
  return execute_program(arguments);
} catch (const InputError& error) {
  if (sender != nullptr) sender->send_refusal(error, /*has_launched=*/false);
  throw;
}

}  // namespace

Subcommand exec_subcommand() {
  const Options options = concatenated(
      {{{.name = "PROGRAM",
         .help = "The program's source files: .cu, .hip, .cpp or .c. Its host code runs natively",
         .required = true,
         .repeats = true},
        preset_option(),
        include_option(),
        define_option(),
        {.name = "-l", .value = "NAME", .help = "Link this library of the host's too", .repeats = true},
        {.name = "-L", .value = "DIR", .help = "Look for libraries here too", .repeats = true},
        {"-x", "cu", "Take .cpp files as CUDA, and not as plain C++"},
        {"--std", "STANDARD",
         "The standard of C or C++, such as c++20. nvcc's other common flags are accepted too"}},
       model_options(),
       {terms_option(),
        {"--quiet", "", "Leave out the summaries and notes; findings still show"},
        {"--error-exitcode", "N", "Exit with this status, in place of the program's own, after a finding"},
        {"--record", "FILE", "Write the run as a scene, with its real inputs in a folder beside it"},
        {"--open", "", "Record the run, and open it in the window"},
        {kOwnLaunchesFlag, "KERNEL",
         "What `run` uses: confine the program, and write only its first launches to stdout"}}});
  return {.name = "exec",
          .summary = "Build a whole CUDA, HIP or OpenCL program, and run it on the modelled GPU",
          .options = options,
          .examples = {"warpwalk exec program.cu --preset h100",
                       "warpwalk exec program.cu reduce.cu -I include -D TILE=16 --error-exitcode 9 -- 1024",
                       "warpwalk exec program.cu --record run.yaml"},
          .run = execute_or_send,
          .passes_words_on = true,
          .respell = with_compiler_flags_respelled};
}

}  // namespace warpwalk::cli
