// The parts of a report that quote the user's source.
#pragma once

#include <string>

#include "core/analysis/run.h"

namespace warpwalk::cli {

// The costliest lines, in the order of the source.
std::string line_table(const Run& run, const Source& source);
// A mistake comes with the lines that it names, where they are in `source`; a note does not.
std::string finding_text(const Finding& finding, const Source& source, bool is_mistake);

}  // namespace warpwalk::cli
