// Finds, reads and validates preset files.
#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/preset/preset.h"

namespace warpwalk {

inline constexpr const char* kDefaultPreset = "toy";

// The presets that come with Warpwalk: the toy, then each vendor's from oldest to newest.
std::vector<std::string> builtin_preset_ids();

// The user's own, which can be named by id like the others.
std::vector<std::string> saved_preset_ids();
std::string saved_preset_file(const std::string& id);

// Takes an id or a file. `named_at` is where a scene or preset named it, if one did: a relative path starts
// from that file's folder. Throws InputError.
Preset load_preset(const std::string& id_or_file, const Limits& limits = {}, const Place& named_at = {});

// Spells out what Preset::source_of() gives. A source in the user's own words comes back as it is.
std::string describe_source(std::string_view key);

}  // namespace warpwalk
