// What a browser has in place of the desktop's operating system: its fonts, its locks, and no programs.
#pragma once

#include <string>
#include <vector>

namespace warpwalk::web {

void note_locked_files(const std::vector<std::string>& files);  // Those that other tabs held at the start.

}  // namespace warpwalk::web
