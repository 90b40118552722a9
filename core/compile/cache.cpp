#include "core/compile/cache.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "compile_digest.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/compile/compiler_process.h"
#include "core/compile/source_files.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostEntries = 2000;

// The digest of the compiler's code is the format's version, so no entry outlives the code that made it.
fs::path cache_file(const CompileRequest& request) {
  std::error_code ignored;
  const auto built = fs::last_write_time(compiler_program(), ignored).time_since_epoch().count();
  std::string key = fmt::format("{} {} {}\n", WARPWALK_COMPILE_DIGEST, built, prelude_folder());
  key += files_of(request.source).folder + '\n';
  for (const std::string& folder : absolute_include_folders(request.source)) key += folder + '\n';
  return os::cache_folder() / "compiled" / digest_of(key + encode(request));
}

bool is_unchanged(const FileSeen& file, const Source& source) {
  using enum FileSeen::State;
  const FileSeen::State now = state_of(file.path, source);
  if (file.state != Read) return now == file.state;
  return now == Present && digest_of(contents_of(file.path)) == file.digest;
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

CompileRequest for_any_card(CompileRequest request) {
  constexpr unsigned kNoCard = 1;  // Unlike 0, no preset has it.
  request.source.cuda_arch = kNoCard;
  request.source.gfx.clear();
  return request;
}

// A line with the digest of the rest comes first.
std::optional<CompileAnswer> read_entry(const fs::path& file) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return std::nullopt;
  const std::string stored = contents_of(file);
  if (before(stored, "\n") == digest_of(after(stored, "\n"))) return decode_answer(after(stored, "\n"));
  fs::rename(file, file.string() + ".damaged", ignored);
  return std::nullopt;
}

std::string entry_bytes(const CompileAnswer& answer) {
  const std::string body = encode(answer);
  return digest_of(body) + "\n" + body;
}

void write_entry(const fs::path& file, const CompileAnswer& answer) {
  os::write_atomically(file, entry_bytes(answer));
}

std::optional<Compiled> load_cached(const CompileRequest& request) {
  const auto unchanged = [&](const FileSeen& file) { return is_unchanged(file, request.source); };
  for (const CompileRequest& key : {for_any_card(request), request})
    if (auto entry = read_entry(cache_file(key)); entry && std::ranges::all_of(entry->files, unchanged))
      return std::move(entry->compiled);
  return std::nullopt;
}

void store_cached(const CompileRequest& request, const CompileAnswer& answer) try {
  const fs::path file = cache_file(answer.asks_for_card ? request : for_any_card(request));
  write_entry(file, answer);
  drop_oldest_entries(file.parent_path());
} catch (const InputError&) {
  return;
}

}  // namespace warpwalk
