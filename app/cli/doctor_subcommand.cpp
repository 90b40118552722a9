// warpwalk doctor: tries everything that Warpwalk needs from this computer, and says how to get the rest.
#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "app/cuda_runtime/host_build.h"
#include "app/platform/window.h"
#include "app/state/catalogue.h"
#include "core/base/json.h"
#include "core/base/os.h"
#include "core/base/os_process.h"
#include "core/compile/compiler_process.h"
#include "core/compile/tools.h"
#include "core/glossary/glossary.h"
#include "core/lesson/course.h"
#include "render/gl/offscreen.h"

namespace warpwalk::cli {
namespace {

struct Need {
  std::string id, purpose;
  bool required = true;
  std::string remedy;
  std::function<std::string()> probe;  // Says what it found, or throws.
};

std::string apt_remedy(std::string_view packages) {
  return fmt::format("on Debian, run `sudo apt install {}`", packages);
}

std::string describe_program(const std::string& name, const std::string& flag) {
  const auto path = os::find_program(name);
  if (!path) throw InputError({}, fmt::format("`{}` is not on the PATH", name));
  const os::ProcessResult result = os::run_process({*path, flag}, "", 20);
  constexpr std::string_view kMark = "version ";
  const std::size_t mark = result.output.find(kMark);
  if (result.status != 0 || mark == std::string::npos)
    throw InputError({}, fmt::format("`{} {}` gives no version", path->string(), flag));
  const std::string rest = result.output.substr(mark + kMark.size());
  return fmt::format("{} {}", path->string(), rest.substr(0, rest.find_first_of(" \n")));
}

std::string probe_compiler() {
  compile({"doctor.cu", "__global__ void twice(float* x) { x[threadIdx.x] *= 2; }"}, Build::Optimised);
  const std::string about = run_tool({compiler_program(), "--version"}, "", "doctor.cu", {}).text;
  return "warpwalk-compiler, on " + std::string(trim(after(about, "built on ")));
}

std::string probe_host_compiler() {
  const Source source{"doctor.cpp", "#include <cstdio>\nint main() { return std::puts(\"\"); }"};
  runtime::load_program(runtime::build_program({{source}}, {}, {}), source.file);
  return "a C++ program builds and loads";
}

std::string probe_data() {
  return fmt::format("{}, with {} presets, {} lessons, {} examples and {} terms", os::data_folder().string(),
                     builtin_presets().size(), course_files().size(), examples().size(),
                     glossary().concepts().size());
}

std::string probe_fonts() {
  const Fonts fonts;
  const std::string found = fonts.family(Face::Regular) + " and " + fonts.family(Face::Mono);
  if (found != "Inter and JetBrains Mono")
    throw InputError({}, found + " stand in for Inter and JetBrains Mono");
  return found;
}

std::string probe_pictures() {
  Fonts fonts;
  Offscreen offscreen(fonts);
  return offscreen.painter().driver();
}

std::string probe_window() {
  if (const std::optional<std::string> driver = window_driver()) return *driver;
  throw InputError({}, "there is no display");
}

Need folder_need(const char* id, const char* purpose, const char* variable,
                 const std::filesystem::path& folder) {
  return {id, purpose, false, fmt::format("make it writable, or set `{}` to a folder that is", variable),
          [folder] {
            const std::filesystem::path trial = folder / ".doctor";
            os::write_atomically(trial, "");
            std::filesystem::remove(trial);
            return folder.string();
          }};
}

std::vector<Need> all_needs() {
  return {{"data", "everything", true, "install Warpwalk again; `share/warpwalk` must lie beside its `bin`",
           probe_data},
          {"clang", "your own kernels, unless they are PTX", true, apt_remedy("clang-19"), probe_compiler},
          {"host", "`exec`", false, apt_remedy("clang-19 g++"), probe_host_compiler},
          {"fonts", "the intended look", false, apt_remedy("fonts-inter fonts-jetbrains-mono"), probe_fonts},
          {"pictures", "PNG files and films", true, apt_remedy("libegl-mesa0 libgl1 libgl1-mesa-dri"),
           probe_pictures},
          {"window", "the window", false,
           "start Warpwalk on a desktop or through `ssh -X`; for OpenGL 3.3 " +
               apt_remedy("libglx-mesa0 libgl1-mesa-dri"),
           probe_window},
          {"ffmpeg", "GIF and MP4 films", false, apt_remedy("ffmpeg"),
           [] { return describe_program("ffmpeg", "-version"); }},
          folder_need("config", "settings and your own presets", "XDG_CONFIG_HOME", os::config_folder()),
          folder_need("state", "unsaved edits and progress", "XDG_STATE_HOME", os::state_folder()),
          folder_need("cache", "starting quickly, and films", "XDG_CACHE_HOME", os::cache_folder())};
}

std::string need_text(const Need& need, bool found, const std::string& detail) {
  constexpr std::size_t kColumn = 19;
  const std::string verdict =
      found ? styled(Style::Good, "ok") : styled(need.required ? Style::Bad : Style::Caution, "missing");
  const std::string row =
      pad_right(verdict, 9) + pad_right(styled(Style::Name, need.id), 10) + wrap(printable(detail), kColumn);
  if (found) return row + "\n";
  return row + "\n" + std::string(kColumn, ' ') +
         wrap(fmt::format("Needed {}for {}: {}", need.required ? "" : "only ", need.purpose, need.remedy),
              kColumn) +
         "\n";
}

int examine_computer(const Arguments& arguments) {
  Json list = Json::list();
  bool healthy = true;
  for (const Need& need : all_needs()) {
    bool found = true;
    std::string detail;
    try {
      detail = need.probe();
    } catch (const std::exception& error) {
      found = false;
      detail = error.what();
    }
    healthy = healthy && (found || !need.required);
    Json entry = Json::object();
    entry.set("id", need.id).set("found", found).set("required", need.required).set("detail", detail);
    list.add(entry.set("needed_for", need.purpose).set("remedy", need.remedy));
    if (!arguments.has("--json")) print(need_text(need, found, detail));
  }
  if (arguments.has("--json")) print(list.text());
  return healthy ? kSuccess : kFailed;
}

}  // namespace

Subcommand doctor_subcommand() {
  return {.name = "doctor",
          .summary = "Check this computer for what Warpwalk needs, and say how to get what is missing",
          .options = {{"--json", "", "Print a list of objects as JSON"}},
          .examples = {"warpwalk doctor"},
          .run = examine_computer,
          .takes_limits = false};
}

}  // namespace warpwalk::cli
