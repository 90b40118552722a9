#include "core/compile/shipped.h"

#include <filesystem>

#include "core/base/text.h"
#include "core/compile/cache.h"
#include "core/compile/pipeline.h"
#include "core/compile/ptx_tidy.h"

namespace warpwalk {

std::optional<Compiled> shipped_ptx(const Source& source, Build build) {
  std::optional<Compiled> compiled = CacheEntry::shipped(source, build).load();
  if (!compiled) return std::nullopt;
  const std::string bare = std::filesystem::path(source.file).filename();
  replace_all(compiled->ptx, quoted_file_name(bare), quoted_file_name(source.file));
  for (SourceVariable& variable : compiled->variables)
    if (variable.file == bare) variable.file = source.file;
  for (Diagnostic& warning : compiled->warnings)
    if (warning.place.file == bare) warning.place.file = source.file;
  return compiled;
}

std::string ship_ptx(Source source, Build build) {
  source.file = std::filesystem::path(source.file).filename();
  const CacheEntry entry = CacheEntry::shipped(source, build);
  if (entry.load()) return entry.path();
  if (const Compiled compiled = run_compilers(source, build, {}); compiled.included_files.empty())
    entry.store(compiled);
  return entry.path();
}

}  // namespace warpwalk
