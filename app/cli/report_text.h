// A run's report, for people.
#pragma once

#include <span>
#include <string>

#include "core/scene/outcome.h"

namespace warpwalk::cli {

std::string report_text(const Outcome& outcome, bool every_counter = false);

// With the lines that it names, where they are in `source`.
std::string finding_text(const Finding& finding, const Source& source, bool is_mistake);
std::string launch_text(Dim3 grid, Dim3 block);  // "8 × 8 blocks of 32 × 8 threads"
std::string occupancy_text(const Occupancy& occupancy, const Preset& preset);

}  // namespace warpwalk::cli
