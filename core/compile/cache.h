// Keeps what was compiled on disk, so that the same source never starts the compiler twice.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/compile/compile.h"

namespace warpwalk {

// The cache is only ever an aid: a folder that cannot be read or written costs time, and nothing else.
class CacheEntry {
 public:
  CacheEntry(const Source& source, Build build);
  // One of those made when Warpwalk was built. Neither the tools nor the file's folder is part of its key.
  static CacheEntry shipped(const Source& source, Build build);

  // Nothing if the entry is missing or one of its headers has changed. A damaged one is renamed to *.damaged.
  [[nodiscard]] std::optional<Compiled> load() const;
  // Keeps nothing if a header was saved since construction: clang may have read the older text.
  void store(const Compiled& compiled) const;
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  CacheEntry(const std::filesystem::path& folder, std::string key, Source source);

  std::string key_;  // Everything but the headers that the result depends on.
  std::string path_;
  Source source_;
  std::filesystem::file_time_type opened_ = std::filesystem::file_time_type::clock::now();
};

}  // namespace warpwalk
