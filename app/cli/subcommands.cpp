// The list of subcommands, in the order of the help.
#include <algorithm>

#include "app/cli/subcommand.h"

namespace warpwalk::cli {

Subcommand window_subcommand();
Subcommand lessons_subcommand();
Subcommand mark_subcommand();
Subcommand run_subcommand();
Subcommand render_subcommand();
Subcommand trace_subcommand();
Subcommand exec_subcommand();
Subcommand compare_subcommand();
Subcommand sweep_subcommand();
Subcommand glossary_subcommand();
Subcommand presets_subcommand();
Subcommand anatomy_subcommand();
Subcommand listing_subcommand();
Subcommand occupancy_subcommand();
Subcommand site_subcommand();
Subcommand serve_subcommand();
Subcommand doctor_subcommand();

std::vector<Subcommand> all_subcommands() {
  return {
      window_subcommand(),    lessons_subcommand(),  mark_subcommand(),    run_subcommand(),
      render_subcommand(),    trace_subcommand(),    listing_subcommand(), exec_subcommand(),
      compare_subcommand(),   sweep_subcommand(),    presets_subcommand(), anatomy_subcommand(),
      occupancy_subcommand(), glossary_subcommand(), site_subcommand(),    serve_subcommand(),
      doctor_subcommand(),
  };
}

const Subcommand& take_subcommand(const std::vector<Subcommand>& commands, std::vector<std::string>& words) {
  const auto named = std::ranges::find(commands, words.empty() ? "" : words[0], &Subcommand::name);
  if (named == commands.end()) return *std::ranges::find(commands, kDefaultSubcommand, &Subcommand::name);
  words.erase(words.begin());
  return *named;
}

}  // namespace warpwalk::cli
