// Explains a launch that cannot complete: a deadlock or an endless loop.
#pragma once

#include <span>

#include "core/analysis/reporter.h"

namespace warpwalk {

// `blocks` are those still resident.
void report_unfinished(const Reporter& reporter, std::span<const Block* const> blocks, Cycle now);

}  // namespace warpwalk
