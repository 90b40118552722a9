// What becomes of a file of the window's own that can no longer be read.
#pragma once

#include <string>

#include "core/base/error.h"

namespace warpwalk {

// Renames it FILE.damaged, or FILE.damaged2 and so on, if it can. Returns a message that says so, in which
// `contents` follows "Your".
std::string set_aside(const std::string& file, std::string_view contents, const InputError& error);

}  // namespace warpwalk
