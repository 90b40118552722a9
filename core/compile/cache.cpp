#include "core/compile/cache.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

#include "compile_digest.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/compile/header_search.h"
#include "core/compile/ptx_tidy.h"
#include "core/compile/toolchain.h"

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

// Reads or writes, so that one description of each struct serves for both.
class Archive {
 public:
  Archive() = default;
  explicit Archive(std::string_view stored) : reading_(true), rest_(stored) {}
  [[nodiscard]] const std::string& written() const { return written_; }

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

 private:
  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void transfer(T& value) {
    if (!reading_) written_ += fmt::format("{} ", static_cast<std::int64_t>(value));
    if (reading_) value = static_cast<T>(leading_number(rest_));
    rest_ = after(rest_, " ");
  }
  void transfer(std::string& text) {
    std::size_t size = text.size();
    transfer(size);
    if (!reading_) written_ += text;
    if (reading_) text = rest_.substr(0, size);
    rest_.remove_prefix(std::min(size, rest_.size()));
  }
  template <class T>
  void transfer(std::vector<T>& items) {
    std::size_t size = items.size();
    transfer(size);
    if (reading_) items.resize(std::min(size, rest_.size()));
    for (T& item : items) transfer(item);
  }
  // A type is spelled out where it first appears, and is its number from then on.
  void transfer(DataTypePtr& pointer) {
    std::size_t id = reading_ ? 0 : numbers_.try_emplace(pointer.get(), types_.size()).first->second;
    transfer(id);
    if (id >= types_.size()) {
      id = types_.size();
      types_.emplace_back();
      DataType type = reading_ ? DataType() : *pointer;
      (*this)(type.kind, type.name, type.bytes, type.scalar, type.element, type.members);
      if (reading_) types_[id] = std::make_shared<DataType>(std::move(type));
    }
    if (reading_) pointer = types_[id];
  }
  void transfer(Member& m) { (*this)(m.name, m.offset, m.type); }
  void transfer(Parameter& p) { (*this)(p.name, p.type, p.space, p.read_only, p.by_reference); }
  void transfer(KernelSignature& k) { (*this)(k.name, k.symbol, k.line, k.parameters); }
  void transfer(SourceVariable& v) { (*this)(v.name, v.type, v.line, v.last_line, v.file); }
  void transfer(StaticVariable& v) { (*this)(v.name, v.symbol, v.type); }
  void transfer(Diagnostic& d) { (*this)(d.place.file, d.place.line, d.place.column, d.cause); }
  void transfer(Compiled& c) {
    (*this)(c.ptx, c.kernels, c.variables, c.statics, c.included_files, c.warnings);
  }

  bool reading_ = false;
  std::string_view rest_;
  std::string written_;
  std::vector<DataTypePtr> types_ = {nullptr};
  std::map<const DataType*, std::size_t> numbers_ = {{nullptr, 0}};
};

std::vector<std::string> header_digests(const Source& source, const Compiled& compiled) {
  std::vector<std::string> digests = {header_search_state(source, compiled)};
  for (const std::string& header : compiled.included_files) digests.push_back(digest(contents_of(header)));
  return digests;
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

// The digest of this folder's own code is the format's version, so no entry outlives the code that made it.
CacheEntry::CacheEntry(const Source& source, Build build) : source_(source) {
  Source copy = source;
  for (std::string& folder : copy.include_folders) folder = fs::absolute(folder.empty() ? "." : folder);
  std::string setting =
      WARPWALK_COMPILE_DIGEST + prelude_digest() + toolchain_identity() + files_of(source).folder;
  Archive key;
  key(setting, build, copy.file, copy.text, copy.language, copy.defines, copy.include_folders,
      copy.warp_width);
  key_ = key.written();
  path_ = os::cache_folder() / "compiled" / digest(key_);
}

CacheEntry CacheEntry::shipped(const Source& source, Build build) {
  Source copy = source;
  copy.file = fs::path(source.file).filename();
  std::string setting = WARPWALK_COMPILE_DIGEST + prelude_digest();
  Archive key;
  key(setting, build, copy.file, copy.text, copy.language, copy.defines, copy.warp_width);
  CacheEntry entry;
  entry.key_ = key.written();
  entry.path_ = os::data_folder() / "compiled" / digest(entry.key_);
  return entry;
}

std::optional<Compiled> shipped_ptx(const Source& source, Build build) {
  std::optional<Compiled> compiled = CacheEntry::shipped(source, build).load();
  if (!compiled) return std::nullopt;
  const std::string bare = fs::path(source.file).filename();
  replace_all(compiled->ptx, quoted_file_name(bare), quoted_file_name(source.file));
  for (SourceVariable& variable : compiled->variables)
    if (variable.file == bare) variable.file = source.file;
  for (Diagnostic& warning : compiled->warnings)
    if (warning.place.file == bare) warning.place.file = source.file;
  return compiled;
}

std::string ship_ptx(Source source, Build build) {
  source.file = fs::path(source.file).filename();
  const CacheEntry entry = CacheEntry::shipped(source, build);
  if (entry.load()) return entry.path();
  if (const Compiled compiled = compile_afresh(source, build, {}); compiled.included_files.empty())
    entry.store(compiled);
  return entry.path();
}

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
  Compiled compiled;
  std::vector<std::string> headers;
  Archive(body.substr(key_.size()))(compiled, headers);
  if (headers != header_digests(source_, compiled)) return std::nullopt;
  return compiled;
}

void CacheEntry::store(const Compiled& compiled) const {
  Compiled copy = compiled;
  std::vector<std::string> headers = header_digests(source_, compiled);
  Archive archive;
  archive(copy, headers);
  const std::string body = key_ + archive.written();
  try {
    os::write_atomically(path_, digest(body) + "\n" + body);
  } catch (const InputError&) {
    return;
  }
  drop_oldest_entries(fs::path(path_).parent_path());
}

}  // namespace warpwalk
