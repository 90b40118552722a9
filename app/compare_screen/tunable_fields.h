// The fields of a preset that the What if and Sweep tabs offer.
#pragma once

#include <string_view>
#include <vector>

#include "core/preset/fields.h"

namespace warpwalk {

// The fields that a run depends on and whose label or path holds `filter`; the most telling ones come first.
std::vector<const Field*> tunable_fields(std::string_view filter);
bool is_telling(const Field& field);

}  // namespace warpwalk
