// --terms: whose words the text for people uses. JSON, CSV and keys always keep NVIDIA's.
#pragma once

#include <span>

#include "app/cli/arguments.h"
#include "core/base/error.h"
#include "core/glossary/terms.h"

namespace warpwalk::cli {

Option terms_option();
std::optional<Vocabulary> pinned_terms(const Arguments& arguments);
// Chooses the words for the rest of this command: those asked for, or else the presets' where they agree.
Vocabulary use_terms(const Arguments& arguments, std::span<const Preset> presets);
// Our own text in those words. Not for the user's text, unless that is in backticks.
std::string worded(std::string_view text);
// Tells each cause as an error, in those words.
void tell_refusal(const InputError& error);

}  // namespace warpwalk::cli
