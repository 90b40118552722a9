// A lesson on the terminal, with its answers.
#pragma once

#include "app/cli/arguments.h"

namespace warpwalk::cli {

// Heeds --preset and --terms.
// The file of the lesson or puzzle of this name or number, or the file itself. Throws InputError.
std::string lesson_named(const std::string& name);
void print_lesson(const Arguments& arguments, const std::string& file);

}  // namespace warpwalk::cli
