#include "app/state/file_watch.h"

#include <algorithm>
#include <filesystem>

namespace warpwalk {
namespace {

std::int64_t stamp_of(const std::string& file) {
  std::error_code missing;
  const auto time = std::filesystem::last_write_time(file, missing);
  return missing ? 0 : time.time_since_epoch().count();
}

}  // namespace

void FileWatch::add(const std::vector<std::string>& files) {
  for (const std::string& file : files) stamps_.try_emplace(file, stamp_of(file));
}

void FileWatch::keep_only(const std::vector<std::string>& files) {
  std::erase_if(stamps_, [&](const auto& entry) { return std::ranges::count(files, entry.first) == 0; });
}

void FileWatch::accept(const std::string& file) { stamps_[file] = stamp_of(file); }

std::vector<std::string> FileWatch::changed() {
  std::vector<std::string> files;
  for (auto& [file, stamp] : stamps_) {
    const std::int64_t now = stamp_of(file);
    // An editor may remove a file for an instant while it saves.
    if (now == stamp || now == 0) continue;
    stamp = now;
    files.push_back(file);
  }
  return files;
}

}  // namespace warpwalk
