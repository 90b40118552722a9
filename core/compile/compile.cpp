#include "core/compile/compile.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/base/watch.h"
#include "core/compile/cache.h"
#include "core/compile/carried.h"
#include "core/compile/compiler_process.h"
#include "core/compile/shipped.h"
#include "core/preset/target.h"

namespace warpwalk {
namespace {

constexpr std::array<std::string_view, 5> kLanguageNames = {"cuda", "hip", "opencl", "metal", "ptx"};
constexpr std::pair<std::string_view, Language> kExtensions[] = {
    {".cu", Language::Cuda},   {".cuh", Language::Cuda},    {".hip", Language::Hip},
    {".cl", Language::OpenCl}, {".metal", Language::Metal}, {".ptx", Language::Ptx}};

}  // namespace

void aim_at(const Preset& preset, Source& source) {
  source.warp_width = preset.multiprocessor.warp_width;
  source.cuda_arch = cuda_arch(preset);
  source.gfx = gfx_name(preset);
}

std::optional<Language> language_of(std::string_view file) {
  const std::string lower = lower_case(file);
  for (const auto& [extension, language] : kExtensions)
    if (lower.ends_with(extension)) return language;
  return std::nullopt;
}

std::string_view usual_ending(Language language) {
  return std::ranges::find(kExtensions, language, &std::pair<std::string_view, Language>::second)->first;
}

std::vector<std::string_view> source_endings() {
  std::vector<std::string_view> endings;
  for (const auto& [ending, language] : kExtensions) endings.push_back(ending);
  return endings;
}

std::vector<std::string> language_names() { return {kLanguageNames.begin(), kLanguageNames.end()}; }
std::vector<std::string> build_names() { return {"optimised", "written"}; }

std::string_view name_of(Language language) { return kLanguageNames[static_cast<std::size_t>(language)]; }

Compiled compile(const Source& source, Build build, const Limits& limits) try {
  if (source.language == Language::Ptx) return {source.text};
  const CompileRequest request{source, build};
  Watch<CompileRequest>::announce(request);
  if (std::optional<Compiled> known = load_cached(request)) return std::move(*known);
  if (std::optional<Compiled> shipped = shipped_ptx(source, build)) return std::move(*shipped);
  CompileAnswer answer = ask_compiler(request, limits);
  store_cached(request, answer);
  return std::move(answer.compiled);
} catch (const CompilerMissing&) {
  if (std::optional<Compiled> carried = carried_ptx(source, build)) return std::move(*carried);
  throw;
}

}  // namespace warpwalk
