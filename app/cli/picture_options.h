// The options of every subcommand that draws.
#pragma once

#include "app/cli/subcommand.h"
#include "app/panels/workbench.h"

namespace warpwalk::cli {

Option theme_option();
Option size_option();
bool wants_dark(const Arguments& arguments);
Viewport size_of(const Arguments& arguments);

}  // namespace warpwalk::cli
