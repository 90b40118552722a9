// The options of every subcommand that draws.
#pragma once

#include "app/cli/arguments.h"
#include "app/main_window/main_window.h"

namespace warpwalk::cli {

Option theme_option();
Option size_option();
Option file_option();
Options picture_options();  // Those that the window and `render` share.

command::Open open_request(const Arguments& arguments);
std::vector<std::string> talk_files(const Arguments& arguments);  // None unless the FILEs make a talk.
std::optional<std::size_t> chosen_step(const Arguments& arguments, const command::Open& open);
bool wants_dark(const Arguments& arguments);
Viewport viewport_of(const Arguments& arguments);

}  // namespace warpwalk::cli
