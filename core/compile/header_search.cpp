#include "core/compile/header_search.h"

#include <filesystem>
#include <fstream>
#include <set>

#include "core/base/text.h"
#include "core/compile/source_files.h"

namespace warpwalk {
namespace {

// Of #include and __has_include, whether or not the line is compiled.
void note_included_name(std::string_view line, std::set<std::string>& names) {
  if (!trim(line).starts_with('#')) return;
  for (line = after(line, "include"); !line.empty(); line = after(line, "include")) {
    const std::size_t open = line.find_first_of("\"<");
    if (open != line.npos) names.emplace(before(line.substr(open + 1), line[open] == '<' ? ">" : "\""));
  }
}

}  // namespace

std::string header_search_state(const Source& source, const Compiled& compiled) {
  namespace fs = std::filesystem;
  std::vector<fs::path> folders = {files_of(source).folder};
  for (const std::string& folder : absolute_include_folders(source)) folders.emplace_back(folder);
  std::set<std::string> names;
  for (const std::string_view line : lines_of(source.text)) note_included_name(line, names);
  std::error_code ignored;
  const std::size_t searched = folders.size();
  for (const std::string& header : compiled.included_files) {
    const fs::path path = fs::absolute(header).lexically_normal();
    // A macro may have named it.
    for (std::size_t at = 0; at < searched; ++at) {
      const std::string name = path.lexically_relative(folders[at].lexically_normal()).string();
      if (!name.starts_with("..")) names.insert(name);
    }
    folders.push_back(path.parent_path());
    if (!fs::is_regular_file(path, ignored)) continue;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) note_included_name(line, names);
  }
  std::string state;
  for (const fs::path& folder : folders)
    for (const std::string& name : names) state += fs::is_regular_file(folder / name, ignored) ? '1' : '0';
  return state;
}

}  // namespace warpwalk
