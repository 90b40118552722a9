// The program `warpwalk`.
#include "app/cli/subcommand.h"

int main(int count, char** words) { return warpwalk::cli::run_command_line({words + 1, words + count}); }
