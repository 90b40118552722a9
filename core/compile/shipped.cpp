#include "core/compile/shipped.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "compile_digest.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/compile/cache.h"
#include "core/compile/compiler_process.h"
#include "core/compile/source_files.h"

namespace warpwalk {
namespace {

constexpr const char* kPreludeStandIn = "compiled/prelude";

const std::string& prelude_digest() {
  static const std::string kDigest = [] {
    std::error_code ignored;
    if (!std::filesystem::exists(prelude_folder(), ignored))
      return contents_of(os::data_folder() / kPreludeStandIn);
    std::map<std::string, std::string> files;  // A folder lists its files in any order.
    for (const auto& file : std::filesystem::recursive_directory_iterator(prelude_folder(), ignored))
      files[file.path().lexically_relative(prelude_folder())] = contents_of(file.path());
    std::string all;
    for (const auto& [name, contents] : files) all += name + digest_of(contents);
    return digest_of(all);
  }();
  return kDigest;
}

std::filesystem::path home_of(const Source& source) { return plain_path(files_of(source).folder); }

std::string portable_name(const Source& source) {
  const bool knows_its_name = contains(source.text, "assert") || contains(source.text, "__FILE");
  return knows_its_name ? file_name_of(source.file) : "shipped-source";
}

// An entry checks the headers that it read, so its name holds wherever the source lies, and inside a moment.
CompileRequest portable_request(const Source& source, Build build) {
  CompileRequest request{source, build};
  request.source.file = portable_name(source);
  request.source.include_folders.clear();
  request.source.readable_folders.reset();
  return request;
}

std::string entry_name(const CompileRequest& request, bool asks_for_card) {
  const std::string key = encode(asks_for_card ? request : for_any_card(request));
  return "compiled/" + digest_of(WARPWALK_COMPILE_DIGEST + prelude_digest() + key);
}

std::vector<std::string> include_folders_from_home(const Source& source) {
  std::vector<std::string> folders;
  for (const std::string& folder : absolute_include_folders(source))
    folders.push_back(std::filesystem::path(plain_path(folder)).lexically_relative(home_of(source)));
  return folders;
}

// A shipment's `files` are its source, its include folders and its headers, as they lay in its parcel.
// Nothing if this source's differ.
std::optional<CompileAnswer> fitted(CompileAnswer entry, const Source& source) {
  if (entry.files.empty()) entry.files.push_back({portable_name(source)});
  const std::string main = entry.files.front().path;
  const auto from_home = [&](const std::string& path) {
    return std::filesystem::path(plain_path(path))
        .lexically_relative(std::filesystem::path(main).parent_path());
  };
  const auto move = [&](const std::string& from, const std::string& to) {
    entry.compiled = moved_source(std::move(entry.compiled), from, to);
    std::ranges::replace(entry.compiled.included_files, from, to);
    for (Diagnostic& error : entry.errors)
      if (error.place.file == from) error.place.file = to;
  };
  std::vector<std::string> folders;
  for (const FileSeen& file : entry.files) {
    if (file.state == FileSeen::State::Folder) folders.push_back(from_home(file.path));
    if (file.state != FileSeen::State::Read) continue;
    const std::string here = plain_path((home_of(source) / from_home(file.path)).string());
    if (state_of(here, source) != FileSeen::State::Present || digest_of(contents_of(here)) != file.digest)
      return std::nullopt;
    move(file.path, here);
  }
  const bool stands_alone = entry.compiled.included_files.empty() && entry.errors.empty();
  if (!stands_alone && folders != include_folders_from_home(source)) return std::nullopt;
  move(main, source.file);
  return entry;
}

// The source and its headers, below a root that tells nothing of where they lie.
Parcel parcel_of(const Source& source, Build build, const std::vector<std::string>& headers) {
  std::vector<std::string> paths = absolute_include_folders(source);
  paths.insert(paths.end(), headers.begin(), headers.end());
  const std::filesystem::path root = folder_holding(home_of(source), paths);
  const auto moved = [&](const std::string& path) {
    return plain_path("/code/" + std::filesystem::path(plain_path(path)).lexically_relative(root).string());
  };
  Parcel parcel{portable_request(source, build)};
  parcel.request.source.file = moved(home_of(source) / file_name_of(source.file));
  for (const std::string& folder : absolute_include_folders(source))
    parcel.request.source.include_folders.push_back(moved(folder));
  for (const std::string& header : headers) parcel.files[moved(header)] = contents_of(header);
  return parcel;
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
  for (const bool asks_for_card : {false, true}) {
    std::string file = os::data_folder() / entry_name(portable_request(source, build), asks_for_card);
    for (; std::optional<CompileAnswer> entry = read_entry(file); file += '+') {
      entry = fitted(std::move(*entry), source);
      if (entry && !entry->errors.empty()) throw InputError(std::move(entry->errors));
      if (entry) return std::move(entry->compiled);
    }
  }
  return std::nullopt;
}

std::string ship_ptx(const Source& source, Build build) {
  const CompileRequest request = portable_request(source, build);
  const std::filesystem::path file = os::data_folder() / entry_name(request, names_the_card(source.text));
  if (read_entry(file)) return file;
  if (const CompileAnswer answer = ask_compiler(request, {}); answer.compiled.included_files.empty())
    write_entry(file, {answer.compiled});
  return file;
}

Shipment make_shipment(const Source& source, Build build, const Limits& limits) {
  const CompileAnswer in_place = answer_of_compiler(CompileRequest{source, build}, limits);
  const Parcel parcel = parcel_of(source, build, in_place.compiled.included_files);
  CompileAnswer entry = answer_of_compiler(parcel, limits);
  if (in_place.errors.empty() && !entry.errors.empty())
    throw InputError({source.file},
                     "this compiles only where it lies now; name its headers by relative paths");
  entry.files = {{parcel.request.source.file, FileSeen::State::Present}};
  for (const std::string& folder : parcel.request.source.include_folders)
    entry.files.push_back({folder, FileSeen::State::Folder});
  for (const std::string& header : entry.compiled.included_files)
    if (const auto read = parcel.files.find(plain_path(header)); read != parcel.files.end())
      entry.files.push_back({header, FileSeen::State::Read, digest_of(read->second)});
  return {entry_name(portable_request(source, build), entry.asks_for_card), entry_bytes(entry),
          in_place.compiled.included_files, in_place.errors, entry.asks_for_card};
}

void add_shipment(const Shipment& shipment, FileSet& data) {
  std::string name = shipment.name;
  while (data.try_emplace(name, shipment.bytes).first->second != shipment.bytes) name += '+';
}

void stand_in_for_prelude(FileSet& data) { data[kPreludeStandIn] = prelude_digest(); }

}  // namespace warpwalk
