// The fields of a preset that follow from others.
#pragma once

#include <span>

#include "core/preset/fields.h"

namespace warpwalk {

// Brings the fields that depend on the `stated` ones into line: fewer SMs leave fewer clusters, and a
// carve-out changes the L1. A stated field is never changed.
void settle_dependents(Preset& preset, const Preset& before, std::span<const Field* const> stated);

}  // namespace warpwalk
