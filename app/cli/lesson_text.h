// A lesson on the terminal, with its answers.
#pragma once

#include "app/cli/arguments.h"

namespace warpwalk::cli {

// Heeds --preset and --terms.
void print_lesson(const Arguments& arguments, const std::string& file);

}  // namespace warpwalk::cli
