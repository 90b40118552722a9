#include "core/compile/shipped.h"

#include <filesystem>
#include <map>

#include "compile_digest.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/compile/cache.h"
#include "core/compile/compiler_process.h"
#include "core/compile/source_files.h"

namespace warpwalk {
namespace {

const std::string& prelude_digest() {
  static const std::string kDigest = [] {
    std::error_code ignored;
    std::map<std::string, std::string> files;  // A folder lists its files in any order.
    for (const auto& file : std::filesystem::recursive_directory_iterator(prelude_folder(), ignored))
      files[file.path().lexically_relative(prelude_folder())] = contents_of(file.path());
    std::string all;
    for (const auto& [name, contents] : files) all += name + digest_of(contents);
    return digest_of(all);
  }();
  return kDigest;
}

// What is shipped reads none of the user's files, so it fits wherever the source lies.
CompileRequest portable_request(const Source& source, Build build) {
  CompileRequest request{source, build};
  request.source.file = std::filesystem::path(source.file).filename();
  request.source.include_folders.clear();
  request.source.readable_folders.reset();
  return request;
}

std::filesystem::path shipped_file(const CompileRequest& request) {
  const std::string key = encode(names_the_card(request.source.text) ? request : for_any_card(request));
  return os::data_folder() / "compiled" / digest_of(WARPWALK_COMPILE_DIGEST + prelude_digest() + key);
}

}  // namespace

Compiled moved_source(Compiled compiled, const std::string& from, const std::string& to) {
  const auto rename = [&](std::string& file) {
    if (file == from) file = to;
  };
  replace_all(compiled.ptx, quoted_file_name(from), quoted_file_name(to));
  for (SourceVariable& variable : compiled.variables) rename(variable.file);
  for (SourceStatement& statement : compiled.steps.statements) rename(statement.file);
  for (InlinedCall& call : compiled.steps.calls) rename(call.file);
  for (Diagnostic& warning : compiled.warnings) rename(warning.place.file);
  for (KernelSignature& kernel : compiled.kernels)
    for (Diagnostic& error : kernel.errors) rename(error.place.file);
  return compiled;
}

std::optional<Compiled> shipped_ptx(const Source& source, Build build) {
  const CompileRequest request = portable_request(source, build);
  std::optional<CompileAnswer> entry = read_entry(shipped_file(request));
  if (!entry) return std::nullopt;
  return moved_source(std::move(entry->compiled), request.source.file, source.file);
}

std::string ship_ptx(const Source& source, Build build) {
  const CompileRequest request = portable_request(source, build);
  const std::filesystem::path file = shipped_file(request);
  if (read_entry(file)) return file;
  if (const CompileAnswer answer = ask_compiler(request, {}); answer.compiled.included_files.empty())
    write_entry(file, {answer.compiled});
  return file;
}

}  // namespace warpwalk
