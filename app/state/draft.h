// Kernels that have not run yet: a new one, a pasted one, or a file that does not compile.
#pragma once

#include <optional>
#include <string_view>

#include "core/session/command.h"

namespace warpwalk {

// In each of these, `scene.code` holds the text.
Setup untitled_draft(std::string text, std::string preset, const Limits& limits);
// Nothing where editing the source cannot mend it: the file is missing, say, or its scene is at fault. With
// no errors, the opening was cancelled.
std::optional<Setup> draft_of(command::Open open, const std::vector<Diagnostic>& errors);

void set_language(Setup& untitled, Language language);
std::optional<Language> guess_language(std::string_view text);
std::string_view starter_kernel(Language language);  // Empty for PTX.

}  // namespace warpwalk
