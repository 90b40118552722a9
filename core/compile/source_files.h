// Where the files of a compile lie, and which of them are the user's.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/compile/request.h"

namespace warpwalk {

struct SourceFiles {
  std::string main;    // The source's name in messages.
  std::string folder;  // Its folder, as an absolute path.
  std::string prelude;

  // As opposed to the prelude's and the system's.
  [[nodiscard]] bool is_users(std::string_view path) const;
  // The name that the user is shown for a path that clang printed.
  [[nodiscard]] std::string resolve(std::string_view path) const;
};

bool is_stock_header(std::string_view path);    // Warpwalk's or the system's.
bool is_kernel_library(std::string_view path);  // A header of CUB or Thrust, which have kernels of their own.

SourceFiles files_of(const Source& source);
std::vector<std::string> absolute_include_folders(const Source& source);

// The folder of headers that stand in for the vendors' toolkits.
const std::string& prelude_folder();

// What a compilation of the source finds at a path. What it may not read is absent, as are devices and pipes.
FileSeen::State state_of(const std::string& path, const Source& source);
std::string contents_of(const std::string& file);  // Empty where there is none.

std::string quoted_file_name(std::string file);  // As a .file line holds it.

}  // namespace warpwalk
