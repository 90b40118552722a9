// The Terms switch: text is written in NVIDIA's words, and turned into another vendor's at the last moment.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/preset/preset.h"

namespace warpwalk {

// AmdRdna is not offered: it is what Amd becomes on a chip whose multiprocessor is a workgroup processor.
enum class Vocabulary : std::uint8_t { Nvidia, Amd, Apple, OpenCl, AmdRdna };
inline constexpr std::array kVocabularies = {Vocabulary::Nvidia, Vocabulary::Amd, Vocabulary::Apple,
                                             Vocabulary::OpenCl};

std::string_view vocabulary_key(Vocabulary vocabulary);   // "opencl"
std::string_view vocabulary_name(Vocabulary vocabulary);  // "OpenCL"
std::vector<std::string> vocabulary_keys();               // Of kVocabularies.

// The preset's own vendor's words, unless others are pinned.
Vocabulary vocabulary_for(const Preset& preset, std::optional<Vocabulary> pinned = std::nullopt);
// For several presets at once: their own words if they all have the same, or else NVIDIA's.
Vocabulary common_vocabulary(std::span<const Preset* const> presets, std::optional<Vocabulary> pinned);

// Keeps plurals, capitals and articles right. Leaves `backticked` parts, file names, flags and identifiers
// alone. Apply it once: OpenCL's word for shared memory is NVIDIA's for something else.
std::string rewrite(std::string_view text, Vocabulary vocabulary);

}  // namespace warpwalk
