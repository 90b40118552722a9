// Reads what clang prints on standard error: its complaints, and the headers that it opened.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/compile/source_files.h"

namespace warpwalk {

// `severity` is "error" or "warning". A complaint about a line of the prelude moves to the user's line that
// led there, and one that is repeated for each instance of a template appears once.
std::vector<Diagnostic> diagnostics_in(std::string_view messages, std::string_view severity,
                                       const SourceFiles& files);

// The user's own headers among those that `-H` lists, each once.
std::vector<std::string> headers_in(std::string_view messages, const SourceFiles& files);

}  // namespace warpwalk
