// The options of every subcommand that draws.
#pragma once

#include "app/cli/arguments.h"
#include "app/workbench/workbench.h"

namespace warpwalk::cli {

Option theme_option();
Option size_option();
Option file_option();
Options picture_options();  // Those that the window and `render` share.

command::Open open_request(const Arguments& arguments);
std::optional<std::size_t> lesson_step(const Arguments& arguments, const command::Open& open);
bool wants_dark(const Arguments& arguments);
Viewport viewport_of(const Arguments& arguments);

}  // namespace warpwalk::cli
