// Keeps what was compiled on disk, so that the same source never starts the compiler twice.
#pragma once

#include <optional>
#include <string>

#include "core/compile/compile.h"

namespace warpwalk {

// The cache is only ever an aid: a folder that cannot be read or written costs time, and nothing else.
class CacheEntry {
 public:
  CacheEntry(const Source& source, Build build);

  // Nothing if the entry is missing or one of its headers has changed. A damaged one is renamed to *.damaged.
  [[nodiscard]] std::optional<Compiled> load() const;
  void store(const Compiled& compiled) const;
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string key_;  // Everything but the headers that the result depends on.
  std::string path_;
  Source source_;
};

}  // namespace warpwalk
