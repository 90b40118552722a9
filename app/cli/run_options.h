// The options of every subcommand that runs a kernel.
#pragma once

#include <vector>

#include "app/cli/subcommand.h"
#include "core/scene/outcome.h"

namespace warpwalk::cli {

Option preset_option();
Option kernel_option();
// --mode, --build, --check and --seed, which the next two read.
std::vector<Option> model_options();
PrepareOptions prepare_options_of(const Arguments& arguments);
RunOptions run_options_of(const Arguments& arguments, Mode otherwise = Mode::Cycles);

// Reads a scene, or proposes one for a source file and shows it on stderr. Heeds --preset and --kernel.
Scene open_and_show(const std::string& file, const Arguments& arguments);

}  // namespace warpwalk::cli
