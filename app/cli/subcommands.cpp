// The list of subcommands, in the order of the help.
#include "app/cli/subcommand.h"

namespace warpwalk::cli {

Subcommand run_subcommand();
Subcommand exec_subcommand();
Subcommand compare_subcommand();
Subcommand sweep_subcommand();
Subcommand glossary_subcommand();
Subcommand presets_subcommand();
Subcommand occupancy_subcommand();

std::vector<Subcommand> all_subcommands() {
  return {
      run_subcommand(),     exec_subcommand(),      compare_subcommand(),  sweep_subcommand(),
      presets_subcommand(), occupancy_subcommand(), glossary_subcommand(),
  };
}

}  // namespace warpwalk::cli
