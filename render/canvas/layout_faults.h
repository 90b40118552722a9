// Finds the text in a Picture that a reader could not read.
#pragma once

#include <string>
#include <vector>

#include "render/canvas/picture.h"

namespace warpwalk {

// One sentence for each text that is cut, overlaps another or is smaller than `least_pixels`.
std::vector<std::string> layout_faults(const Picture& picture, float least_pixels = 0);

}  // namespace warpwalk
