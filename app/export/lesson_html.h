// Lessons as one web page that needs no other file, no script and no network.
#pragma once

#include "app/main_window/main_window.h"

namespace warpwalk {

// For a window with no thread. Throws InputError.
std::string lessons_html(MainWindow& window, const std::vector<std::string>& files, const Limits& limits);

}  // namespace warpwalk
