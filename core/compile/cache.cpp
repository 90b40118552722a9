#include "core/compile/cache.h"

#include <fmt/core.h>

#include <fstream>
#include <map>
#include <sstream>

#include "compile_digest.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/compile/header_search.h"
#include "core/compile/serialise.h"
#include "core/compile/source_files.h"
#include "core/compile/tools.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostEntries = 2000;

std::string contents_of(const fs::path& file) {
  std::error_code ignored;
  std::ostringstream bytes;
  if (fs::is_regular_file(file, ignored)) bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

std::string digest(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

const std::string& prelude_digest() {
  static const std::string kDigest = [] {
    std::error_code ignored;
    std::size_t sum = 0;  // A sum, since a folder lists its files in any order.
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(prelude_folder(), ignored))
      sum += std::hash<std::string>()(file.path().filename().string() + contents_of(file));
    return std::to_string(sum);
  }();
  return kDigest;
}

// Each part has its length before it, so that no two lists give one key.
std::string joined_key(const std::vector<std::string>& parts) {
  std::string key = fmt::format("{} ", parts.size());
  for (const std::string& part : parts) key += fmt::format("{} {}", part.size(), part);
  return key;
}

// The digest of this folder's own code is the format's version, so no entry outlives the code that made it.
std::string portable_key(const Source& source, Build build) {
  return joined_key({WARPWALK_COMPILE_DIGEST, prelude_digest(),
                     build_names()[static_cast<std::size_t>(build)], std::string(name_of(source.language)),
                     std::to_string(source.warp_width), joined_key(source.defines),
                     fs::path(source.file).filename(), source.text});
}

std::string headers_digest(const Source& source, const Compiled& compiled) {
  std::string state = header_search_state(source, compiled);
  for (const std::string& header : compiled.included_files) state += digest(contents_of(header));
  return digest(state);
}

bool changed_since(const fs::path& file, fs::file_time_type start) {
  std::error_code ignored;
  const fs::file_time_type written = fs::last_write_time(file, ignored);
  return written >= start && written <= fs::file_time_type::clock::now();
}

void drop_oldest_entries(const fs::path& folder) {
  std::error_code ignored;
  std::vector<fs::directory_entry> files(fs::directory_iterator(folder, ignored), {});
  if (files.size() <= kMostEntries) return;
  std::multimap<fs::file_time_type, fs::path> by_age;
  for (const fs::directory_entry& file : files) by_age.emplace(file.last_write_time(ignored), file);
  for (; by_age.size() > kMostEntries / 2; by_age.erase(by_age.begin()))
    fs::remove(by_age.begin()->second, ignored);
}

}  // namespace

CacheEntry::CacheEntry(const fs::path& folder, std::string key, Source source)
    : key_(std::move(key)), path_(folder / "compiled" / digest(key_)), source_(std::move(source)) {}

CacheEntry::CacheEntry(const Source& source, Build build)
    : CacheEntry(os::cache_folder(),
                 joined_key({portable_key(source, build), toolchain_identity(), source.file,
                             files_of(source).folder, joined_key(absolute_include_folders(source))}),
                 source) {}

CacheEntry CacheEntry::shipped(const Source& source, Build build) {
  return {os::data_folder(), portable_key(source, build), {}};
}

// A file holds a line with the digest of the rest, the key, a line with the headers' digest, and the value.
std::optional<Compiled> CacheEntry::load() const {
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) return std::nullopt;
  const std::string stored = contents_of(path_);
  const std::string_view body = after(stored, "\n");
  if (before(stored, "\n") != digest(body)) {
    fs::rename(path_, path_ + ".damaged", ignored);
    return std::nullopt;
  }
  if (!body.starts_with(key_)) return std::nullopt;
  const std::string_view value = body.substr(key_.size());
  Compiled compiled = deserialise(after(value, "\n"));
  if (before(value, "\n") != headers_digest(source_, compiled)) return std::nullopt;
  return compiled;
}

void CacheEntry::store(const Compiled& compiled) const {
  const std::string body = key_ + headers_digest(source_, compiled) + "\n" + serialise(compiled);
  for (const std::string& header : compiled.included_files)
    if (changed_since(header, opened_)) return;
  try {
    os::write_atomically(path_, digest(body) + "\n" + body);
  } catch (const InputError&) {
    return;
  }
  drop_oldest_entries(fs::path(path_).parent_path());
}

}  // namespace warpwalk
