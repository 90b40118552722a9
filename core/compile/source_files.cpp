#include "core/compile/source_files.h"

#include <fmt/core.h>

#include <filesystem>

#include "core/base/os.h"

namespace warpwalk {

bool SourceFiles::is_users(std::string_view path) const {
  if (path == main) return true;
  return !path.empty() && !path.starts_with('<') && !path.starts_with(prelude) &&
         !path.starts_with("/usr/include/") && !path.starts_with("/usr/lib/") &&
         !path.starts_with("/usr/bin/");
}

std::string SourceFiles::resolve(std::string_view path) const {
  if (path == main || path.starts_with('/')) return std::string(path);
  while (path.starts_with("./")) path.remove_prefix(2);
  return fmt::format("{}/{}", folder, path);
}

SourceFiles files_of(const Source& source) {
  const std::string main = source.file.empty() ? "kernel" : source.file;
  return {main, std::filesystem::absolute(main).parent_path().string(), prelude_folder()};
}

std::vector<std::string> absolute_include_folders(const Source& source) {
  std::vector<std::string> folders;
  for (const std::string& folder : source.include_folders)
    folders.push_back(std::filesystem::absolute(folder.empty() ? "." : folder));
  return folders;
}

std::string prelude_folder() {
  std::error_code ignored;  // clang says so if the folder is missing.
  return std::filesystem::weakly_canonical(os::data_folder() / "assets/prelude", ignored).string();
}

}  // namespace warpwalk
