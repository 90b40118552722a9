// The list of subcommands, in the order of the help.
#include "app/cli/subcommand.h"

namespace warpwalk::cli {

Subcommand run_subcommand();
Subcommand presets_subcommand();
Subcommand occupancy_subcommand();

std::vector<Subcommand> all_subcommands() {
  return {
      run_subcommand(),
      presets_subcommand(),
      occupancy_subcommand(),
  };
}

}  // namespace warpwalk::cli
