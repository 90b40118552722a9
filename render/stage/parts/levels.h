// The levels of the memory hierarchy: their names, their figures and the requests that reach them.
#pragma once

#include <string>

#include "core/session/frame.h"

namespace warpwalk {

const CacheSpec& spec_of(const Preset& preset, Level cache);
std::string cache_name(const Preset& preset, Level level);  // "L2 cache", "Constant cache", "DRAM"
// Hit rate so far, as "31% hits"; empty before the first access.
std::string hits_text(const Frame& frame, Level cache);

// Whether a request was served at this level, or missed there on its way.
bool reaches(const RequestTrip& request, Level level);
bool reaches(const Trip& trip, Level level);

}  // namespace warpwalk
