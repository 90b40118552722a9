// Changes a preset while keeping it one that the model can run, and writes the changes as a preset file.
#pragma once

#include <string>
#include <string_view>

#include "core/preset/fields.h"

namespace warpwalk {

// The preset with one numeric field changed and its dependents settled. Throws InputError, without a place.
Preset with_number(const Preset& preset, const Field& field, double value);

// A file that extends `base_name`, an id or a path, and holds what differs from `base`.
std::string preset_file_text(const Preset& preset, const Preset& base, std::string_view base_name);

}  // namespace warpwalk
