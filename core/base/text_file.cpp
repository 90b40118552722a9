#include "core/base/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "core/base/encoding.h"
#include "core/base/input_files.h"
#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

std::vector<std::string> names_in(const std::filesystem::path& folder) {
  constexpr std::size_t kMostNames = 10'000;
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator it(folder.empty() ? "." : folder, error), end;
       !error && it != end && names.size() < kMostNames; it.increment(error))
    names.push_back(it->path().filename().string());
  std::ranges::sort(names);
  return names;
}

[[noreturn]] void refuse_unreadable(const std::string& file, int error) {
  if (error == EISDIR) throw InputError({file}, "this is a folder, not a file");
  if (error != ENOENT) throw InputError({file}, fmt::format("cannot read: {}", std::strerror(error)));
  const std::filesystem::path path(file);
  throw InputError(
      {file}, "no such file" + did_you_mean_or(path.filename().string(), names_in(path.parent_path()), ""));
}

}  // namespace

std::string read_file(const std::string& file, std::uint64_t most_bytes, std::string_view flag) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(file.c_str(), "rb"), close);
  if (!stream) refuse_unreadable(file, errno);
  note_input_file(file);
  const auto refuse_size = [&] {
    throw InputError({file}, fmt::format("the file is larger than the limit of {}; {} raises it",
                                         format_bytes(most_bytes), flag));
  };
  std::string bytes;
  std::error_code unknown;  // A pipe has no size, and is measured as it is read.
  if (const std::uintmax_t size = std::filesystem::file_size(file, unknown); !unknown) {
    if (size > most_bytes) refuse_size();
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> chunk;
  while (std::feof(stream.get()) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), stream.get()));
    if (std::ferror(stream.get()) != 0) refuse_unreadable(file, errno);
    if (bytes.size() > most_bytes) refuse_size();
  }
  return bytes;
}

std::string read_text_file(const std::string& file, const Limits& limits) {
  return decode_text(read_file(file, limits.file_bytes, "--max-file-bytes"), file);
}

std::string path_from(const std::string& from, const std::string& written) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(from).parent_path();
  std::error_code ignored;
  if (fs::exists(folder / written, ignored)) return (folder / written).string();
  std::string forward = written;
  std::ranges::replace(forward, '\\', '/');
  fs::path found = folder;
  for (const fs::path& part : fs::path(forward)) {
    std::vector<std::string> names;
    if (!fs::exists(found / part, ignored)) names = names_in(found);
    std::erase_if(names,
                  [&](const std::string& name) { return lower_case(name) != lower_case(part.string()); });
    found /= names.size() == 1 ? fs::path(names[0]) : part;
  }
  return found.string();
}

bool lies_under(const std::string& file, const std::string& folder) {
  std::error_code missing;
  const std::filesystem::path real = std::filesystem::weakly_canonical(file, missing),
                              root = std::filesystem::canonical(folder, missing);
  return !root.empty() &&
         std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
}

std::string folder_holding(const std::string& home, const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  const auto plain = [](const fs::path& path) { return (path / "").lexically_normal().parent_path(); };
  fs::path above = plain(home);
  const auto reach = [&](const fs::path& path) {
    while (std::mismatch(above.begin(), above.end(), path.begin(), path.end()).first != above.end())
      above = above.parent_path();
  };
  for (const fs::path path : paths) {
    fs::path so_far;
    bool has_been_home = false;
    for (const fs::path& part : path) {
      so_far = plain(so_far / part);
      has_been_home = has_been_home || so_far == plain(home);
      if (has_been_home) reach(so_far);
    }
    reach(so_far);
  }
  return above;
}

bool has_top_key(const std::string& file, std::string_view key) try {
  if (ending_of(file) != ".yaml" && ending_of(file) != ".yml") return false;
  const std::string text = lower_case(read_text_file(file)), start = std::string(key) + ":";
  return std::ranges::any_of(lines_of(text), [&](std::string_view line) { return line.starts_with(start); });
} catch (const InputError&) {
  return false;  // Opening it as a scene says what is wrong.
}

std::string file_name_of(const std::string& path) { return path.substr(path.find_last_of('/') + 1); }

std::string ending_of(const std::string& file) {
  return lower_case(std::filesystem::path(file).extension().string());
}

}  // namespace warpwalk
