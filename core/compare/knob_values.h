// The values to which a knob is turned. Each list is ascending, with no repeats.
#pragma once

#include <string_view>
#include <vector>

#include "core/compare/knob.h"

namespace warpwalk {

// "1,2,4", "1..8", "32..256:32" or "1..1024:x2", joined by commas. Throws InputError.
std::vector<double> parse_sweep_values(const Knob& knob, std::string_view text, std::size_t most_values);
// About a dozen around the present value, for a sweep that names none.
std::vector<double> suggested_values(const Knob& knob, const Scene& scene, const Preset& preset);
// Round values for a slider, with the base's own among them. `changed` is the base as it now stands.
std::vector<double> slider_stops(const Field& field, const Preset& base, const Preset& changed);

}  // namespace warpwalk
