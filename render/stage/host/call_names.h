// What a host's call is named in each vendor's API, and what it does in plain words.
#pragma once

#include <string>
#include <string_view>

#include "core/glossary/terms.h"
#include "core/host/timeline.h"

namespace warpwalk {

// Empty where that vendor's API needs no call.
std::string_view api_name(const HostCall& call, Vocabulary vocabulary, const Preset& preset);
// "copies `a` to the GPU"
std::string call_phrase(const HostCall& call, const Preset& preset);

}  // namespace warpwalk
