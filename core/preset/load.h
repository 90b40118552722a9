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

// Takes an id or a file. `named_at` is where a scene or preset named it, if one did: a relative path starts
// from that file's folder. Throws InputError.
Preset load_preset(const std::string& id_or_file, const Limits& limits = {}, const Place& named_at = {});

}  // namespace warpwalk
