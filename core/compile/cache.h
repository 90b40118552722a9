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
  // One of those made when Warpwalk was built, which needs no compiler. The file's folder is no part of its
  // key.
  static CacheEntry shipped(const Source& source, Build build);

  // Nothing if the entry is missing or one of its headers has changed. A damaged one is renamed to *.damaged.
  [[nodiscard]] std::optional<Compiled> load() const;
  void store(const Compiled& compiled) const;
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  CacheEntry() = default;

  std::string key_;  // Everything but the headers that the result depends on.
  std::string path_;
  Source source_;
};

Compiled compile_afresh(const Source& source, Build build, const Limits& limits);

// What was compiled for this source when Warpwalk was built, if anything was.
std::optional<Compiled> shipped_ptx(const Source& source, Build build);
// Makes that, unless the source has headers of its own, and returns its file. Throws InputError.
std::string ship_ptx(Source source, Build build);

}  // namespace warpwalk
