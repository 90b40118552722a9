// What one of a lecturer's files needs in order to play: the other files, and the compilations.
#pragma once

#include <set>

#include "core/compile/compile.h"

namespace warpwalk::site {

struct Needs {
  std::set<std::string> files;  // Itself too, by absolute paths as they were followed.
  std::vector<Source> sources;
};

// The file is a lesson, a scene, a source, a preset, a talk or a moment. Throws InputError.
Needs needs_of(const std::string& file, const Limits& limits);

}  // namespace warpwalk::site
