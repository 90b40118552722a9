#include "core/compile/compile.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/compile/cache.h"
#include "core/compile/ir_edits.h"
#include "core/compile/metal.h"
#include "core/compile/opencl.h"
#include "core/compile/ptx_tidy.h"
#include "core/compile/toolchain.h"

namespace warpwalk {
namespace {

constexpr std::array<std::string_view, 5> kLanguageNames = {"cuda", "hip", "opencl", "metal", "ptx"};
constexpr std::pair<std::string_view, Language> kExtensions[] = {
    {".cu", Language::Cuda},   {".cuh", Language::Cuda},    {".hip", Language::Hip},
    {".cl", Language::OpenCl}, {".metal", Language::Metal}, {".ptx", Language::Ptx}};

std::string unoptimised_ir(const Source& source, Build build, const Limits& limits, Compiled& compiled) try {
  const Toolchain tools(source, build, limits);
  if (source.language != Language::Metal) return tools.front_end(compiled);
  const RewrittenMetal metal = rewrite_metal(tools.preprocess(compiled), files_of(source), source.defines);
  Source rewritten = source;
  rewritten.text = metal.text;
  rewritten.defines.push_back(metal.swizzles);
  return Toolchain(rewritten, build, limits).front_end(compiled);
} catch (const InputError& error) {
  // clang places a missing brace after the lines that were appended for it.
  std::vector<Diagnostic> errors = error.diagnostics();
  const auto last = static_cast<int>(lines_of(source.text).size());
  for (auto& [place, cause] : errors)
    if (place.file == source.file && place.line > last) place = {source.file, last};
  throw InputError(std::move(errors));
}

}  // namespace

Compiled compile_afresh(const Source& source, Build build, const Limits& limits) {
  const Toolchain tools(source, build, limits);
  const ir::Files files = files_of(source);
  Compiled compiled;
  ir::Module module(unoptimised_ir(source, build, limits, compiled));
  if (source.language == Language::OpenCl) supply_opencl_built_ins(module, tools);
  ir::prepare(module, files, build, compiled);
  const auto run = [&](Toolchain::Passes passes) {
    module = ir::Module(tools.middle_end(module.print(), passes));
  };
  if (build == Build::Written) {
    run(Toolchain::Passes::SimplifyPrelude);
    ir::unshield(module);
    run(Toolchain::Passes::MoveToRegisters);
    ir::mark_variables(module, compiled.variables);
    run(Toolchain::Passes::NameSpaces);
  } else {
    run(Toolchain::Passes::Optimise);
  }
  const ir::LineTable table = ir::finish(module, files, build);
  const Toolchain::Assembly assembly = tools.back_end(module.print());
  compiled.ptx = tidy_ptx(assembly.ptx, assembly.machine_code, table, files.main, compiled.variables);
  return compiled;
}

std::optional<Language> language_of(std::string_view file) {
  std::string lower(file);
  for (char& c : lower)
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  for (const auto& [extension, language] : kExtensions)
    if (lower.ends_with(extension)) return language;
  return std::nullopt;
}

std::vector<std::string> language_names() { return {kLanguageNames.begin(), kLanguageNames.end()}; }
std::vector<std::string> build_names() { return {"optimised", "written"}; }

std::string_view name_of(Language language) { return kLanguageNames[static_cast<std::size_t>(language)]; }

Compiled compile(const Source& source, Build build, const Limits& limits) {
  if (source.language == Language::Ptx) return {source.text};
  if (std::optional<Compiled> shipped = shipped_ptx(source, build)) return std::move(*shipped);
  const CacheEntry entry(source, build);
  if (std::optional<Compiled> known = entry.load()) return std::move(*known);
  Compiled compiled = compile_afresh(source, build, limits);
  entry.store(compiled);
  return compiled;
}

}  // namespace warpwalk
