#include "core/compile/source_files.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "compile_digest.h"
#include "core/base/os.h"

namespace warpwalk {
namespace {

bool lies_under(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (folder.ends_with('/') || path.substr(folder.size()).starts_with('/'));
}

bool is_stock_header(std::string_view path, std::string_view prelude) {
  const std::string plain = std::filesystem::path(path).lexically_normal();
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{prelude, "/usr/include", "/usr/lib/gcc", "/usr/lib/clang",
                                              "/usr/lib/linux/uapi", WARPWALK_LLVM_FOLDER},
      [&](std::string_view folder) { return lies_under(plain, folder); });
}

}  // namespace

bool SourceFiles::is_users(std::string_view path) const {
  return path == main || (!path.empty() && !path.starts_with('<') && !is_stock_header(path, prelude));
}

bool is_stock_header(std::string_view path) { return is_stock_header(path, prelude_folder()); }

bool is_kernel_library(std::string_view path) {
  return lies_under(path, "/usr/include/cub") || lies_under(path, "/usr/include/thrust");
}

std::string SourceFiles::resolve(std::string_view path) const {
  if (path == main || path.starts_with('/')) return std::string(path);
  while (path.starts_with("./")) path.remove_prefix(2);
  return path == main ? main : std::filesystem::absolute(path).string();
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

const std::string& prelude_folder() {
  static const std::string kFolder = [] {
    std::error_code ignored;  // clang says so if the folder is missing.
    return std::filesystem::weakly_canonical(os::data_folder() / "assets/prelude", ignored).string();
  }();
  return kFolder;
}

FileSeen::State state_of(const std::string& path, const Source& source) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  if (is_directory(status)) return FileSeen::State::Folder;
  if (!is_regular_file(status)) return FileSeen::State::Absent;
  if (!source.readable_folders) return FileSeen::State::Present;
  const std::string real = std::filesystem::canonical(path, ignored);
  const bool is_readable = is_stock_header(real, prelude_folder()) ||
                           std::ranges::any_of(*source.readable_folders, [&](const std::string& folder) {
                             const std::string real_folder = std::filesystem::canonical(folder, ignored);
                             return !real_folder.empty() && lies_under(real, real_folder);
                           });
  return is_readable ? FileSeen::State::Present : FileSeen::State::Absent;
}

std::string contents_of(const std::string& file) {
  std::error_code ignored;
  std::ostringstream bytes;
  if (std::filesystem::is_regular_file(file, ignored)) bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

std::string quoted_file_name(std::string file) {
  std::ranges::replace_if(file, [](char c) { return c == '"' || c == '\\' || c == '\n'; }, '_');
  return '"' + file + '"';
}

}  // namespace warpwalk
