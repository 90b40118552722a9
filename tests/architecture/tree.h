// The program's source files, for tests that read them as text.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/base/text_file.h"

namespace warpwalk::test {

inline std::vector<std::string> source_files() {
  std::vector<std::string> files;
  for (const char* root : {"core", "render", "app"})
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root))
      if (entry.path().extension() == ".h" || entry.path().extension() == ".cpp")
        files.push_back(entry.path());
  return files;
}

}  // namespace warpwalk::test
