#include "app/cli/compiler_flags.h"

#include <algorithm>

#include "app/cli/terminal.h"
#include "core/base/text.h"

namespace warpwalk::cli {
namespace {

// Each without its dashes. The preset decides the architecture, and `--build` the optimisation.
constexpr std::string_view kWithValue =
    "o output-file arch gpu-architecture code gpu-code gencode generate-code offload-arch amdgpu-target "
    "ccbin "
    "compiler-bindir Xcompiler compiler-options Xptxas ptxas-options Xlinker Xcudafe rdc "
    "relocatable-device-code "
    "cudart maxrregcount threads std default-stream diag-suppress march";
constexpr std::string_view kAlone =
    "O O0 O1 O2 O3 Ofast g G w m64 lineinfo generate-line-info device-debug debug dc extended-lambda "
    "expt-extended-lambda expt-relaxed-constexpr res-usage resource-usage fgpu-rdc fopenmp fPIC pthread "
    "pedantic "
    "forward-unknown-to-host-compiler src-in-ptx";
constexpr std::string_view kChangeArithmetic = "use_fast_math ffast-math ftz prec-div prec-sqrt fmad";
// Warpwalk stands in for these, and names a call that it lacks.
constexpr std::string_view kOwnLibraries =
    "cuda cublas curand cufft cusparse cusolver cudnn nvToolsExt nvrtc amdhip OpenCL gomp";

bool is_listed(std::string_view list, std::string_view word) {
  return std::ranges::count(split(list, ' '), word) > 0;
}

bool is_own_library(std::string_view word) {
  return word.starts_with("-l") &&
         std::ranges::any_of(split(kOwnLibraries, ' '),
                             [&](std::string_view start) { return word.substr(2).starts_with(start); });
}

}  // namespace

std::vector<std::string> with_compiler_flags_respelled(std::vector<std::string> words) {
  std::vector<std::string> kept;
  auto word = words.begin();
  for (; word != words.end() && *word != "--"; ++word) {
    const std::size_t dashes = std::min(word->find_first_not_of('-'), word->size());
    const std::string name(dashes == 0 ? "" : before(word->substr(dashes), "="));
    if (is_listed(kWithValue, name)) {
      const std::string value =
          contains(*word, "=") || word + 1 == words.end() ? std::string(after(*word, "=")) : *++word;
      if (name == "std") kept.insert(kept.end(), {"--std", value});
      if (name == "default-stream" && value == "per-thread")
        kept.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
    } else if (is_listed(kChangeArithmetic, name)) {
      tell_warning({{}, *word + " has no effect: arithmetic is that of the compiler's defaults"});
    } else if (!is_listed(kAlone, name) && !name.starts_with('W') && !is_own_library(*word)) {
      kept.push_back(*word);
    }
  }
  kept.insert(kept.end(), word, words.end());
  return kept;
}

}  // namespace warpwalk::cli
