// What a shell offers when Tab is pressed. The scripts in packaging/ ask through `warpwalk --complete`.
#pragma once

#include "app/cli/subcommand.h"

namespace warpwalk::cli {

// `words` follow the program's name, and end with the one being typed. The first line says what the shell
// should add: "files", "folders" or "nothing". Each later one is a word, with any meaning after a tab.
std::string completions(const std::vector<Subcommand>& commands, std::vector<std::string> words);

}  // namespace warpwalk::cli
