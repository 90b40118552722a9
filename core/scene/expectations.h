// Holds a run that has ended against what its scene expects. All but is_near() throw InputError.
#pragma once

#include <vector>

#include "core/scene/outcome.h"

namespace warpwalk {

// Refuses a ceiling on a counter that is unknown, or that this mode does not count.
void check_ceilings(const Expectations& expect, Mode mode);
// The expected buffers and ceilings. Ceilings hold for all launches together.
std::vector<Verdict> judge(const Scene& scene, const Outcome& outcome, const Limits& limits);

// Off by no more than `tolerance`, times the wanted size where that is above 1.
bool is_near(double got, double wanted, double tolerance);

}  // namespace warpwalk
