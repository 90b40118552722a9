// The report that scripts read. Keys may be added, and never renamed.
#pragma once

#include <string_view>

#include "core/base/json.h"
#include "core/scene/outcome.h"

namespace warpwalk {

Json report_json(const Outcome& outcome);
Json occupancy_json(const Occupancy& occupancy);

// As reports, flags and stored files spell them.
std::string_view mode_key(Mode mode);
std::string_view build_key(Build build);

}  // namespace warpwalk
