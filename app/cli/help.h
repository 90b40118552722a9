// The table of subcommands, told to people: the help in a terminal, and the man page.
#pragma once

#include "app/cli/subcommand.h"

namespace warpwalk::cli {

std::string usage_of(const Subcommand& command);
std::string help_of(const Subcommand& command);
std::string overview_of(const std::vector<Subcommand>& commands);
std::string man_page_of(const std::vector<Subcommand>& commands, std::string_view version);  // In roff.

}  // namespace warpwalk::cli
