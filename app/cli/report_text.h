// A run's report, for people.
#pragma once

#include <string>

#include "core/scene/outcome.h"

namespace warpwalk::cli {

enum class CounterListing : std::uint8_t { Headlines, All };
std::string report_text(const Outcome& outcome, CounterListing listing = CounterListing::Headlines);

std::string launch_text(Dim3 grid, Dim3 block);  // "8 × 8 blocks of 32 × 8 threads"
std::string occupancy_text(const Occupancy& occupancy, const Preset& preset);

}  // namespace warpwalk::cli
