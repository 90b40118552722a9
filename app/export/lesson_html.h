// Lessons as one web page that needs no other file, no script and no network.
#pragma once

#include "app/workbench/workbench.h"

namespace warpwalk {

// For a workbench with no thread. Throws InputError.
std::string lessons_html(Workbench& workbench, const std::vector<std::string>& files, const Limits& limits);

}  // namespace warpwalk
