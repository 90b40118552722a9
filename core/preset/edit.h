// Changes a preset while keeping it one that the model can run, and writes the changes as a preset file.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/preset/fields.h"

namespace warpwalk {

struct FieldProblem {
  std::vector<std::string> fields;  // Those that disagree.
  std::string cause;
};

// Empty for a preset that the model can run.
std::vector<FieldProblem> preset_problems(const Preset& preset);

// Brings the fields that depend on the `stated` ones into line: fewer SMs leave fewer clusters, and a
// carve-out changes the L1. A stated field is never changed.
void settle_dependents(Preset& preset, const Preset& before, std::span<const Field* const> stated);

void set_source(Preset& preset, std::string_view field, std::string_view source);

// The preset with one numeric field changed and its dependents settled. Throws InputError, without a place.
Preset with_number(const Preset& preset, const Field& field, double value);

// A file that extends `base_name`, an id or a path, and holds what differs from `base`.
std::string preset_file_text(const Preset& preset, const Preset& base, std::string_view base_name);

}  // namespace warpwalk
