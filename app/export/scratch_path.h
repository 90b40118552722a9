// A name in the cache for a file or a folder that is needed only for a while.
#pragma once

#include <filesystem>
#include <string_view>

namespace warpwalk {

class ScratchPath {
 public:
  // STEM-NUMBER, and then `ending`. Nothing is created yet.
  explicit ScratchPath(std::string_view stem, std::string_view ending = "");
  ScratchPath(const ScratchPath&) = delete;
  ~ScratchPath();  // Removes whatever is there.

  const std::filesystem::path path;
};

}  // namespace warpwalk
