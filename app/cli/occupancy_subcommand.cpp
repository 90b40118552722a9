// warpwalk occupancy: how many blocks of a given size fit on an SM.
#include "app/cli/report_text.h"
#include "app/cli/run_options.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "core/base/phrases.h"
#include "core/preset/load.h"
#include "core/scene/report_json.h"

namespace warpwalk::cli {
namespace {

std::string occupancy_table(const Occupancy& result, const Preset& preset) {
  const OccupancyRule& rule = preset.occupancy;
  std::vector<Row> rows = {heading_row({"", worded("a block takes"), worded("an SM has"), "room for", ""})};
  const auto add = [&](Limiter limiter, const std::string& takes, const std::string& has,
                       std::uint32_t blocks) {
    rows.push_back({worded(limiter_name(limiter)), takes, has, blocks == kNoLimit ? "" : with_commas(blocks),
                    limiter == result.limiter ? styled(Style::Caution, "the limit") : ""});
  };
  add(Limiter::Warps, with_commas(result.warps_per_block), with_commas(rule.warp_slots), result.by_warps);
  add(Limiter::Blocks, "1", with_commas(rule.block_slots), result.by_blocks);
  add(Limiter::Registers, with_commas(result.registers_per_block), with_commas(rule.registers),
      result.by_registers);
  add(Limiter::SharedMemory, format_bytes(result.shared_bytes_per_block), format_bytes(rule.shared_bytes),
      result.by_shared_memory);
  const std::string verdict = result.blocks_per_multiprocessor == 0 ? "No block fits: " + result.why_none
                                                                    : occupancy_text(result, preset) + ".";
  return styled(Style::Heading, "Occupancy on the " + printable(preset.name)) + "\n" + table(rows, "lrrrl") +
         "\n" + paragraph(worded(verdict));
}

int show_occupancy(const Arguments& arguments) {
  const Preset preset = load_preset(arguments.text("--preset", kDefaultPreset), arguments.limits());
  use_terms(arguments, {&preset, 1});
  const Occupancy result =
      occupancy(preset, {arguments.whole("--block", 0, 1, ~0U),
                         static_cast<std::uint32_t>(arguments.whole("--registers", 0, 0, ~0U)),
                         arguments.whole("--shared", 0, 0, ~0U)});
  print(arguments.has("--json") ? occupancy_json(result).text() : occupancy_table(result, preset));
  return kSuccess;
}

}  // namespace

Subcommand occupancy_subcommand() {
  return {"occupancy",
          "Work out how many blocks fit on an SM, and what limits them",
          {preset_option(),
           required({"--block", "N", "Threads in a block"}),
           {"--registers", "N", "Registers for each thread (0)"},
           {"--shared", "BYTES", "Shared memory for each block, such as 16384 or 16K (0)"},
           terms_option(),
           {"--json", "", "Print the result as JSON"}},
          {"warpwalk occupancy --preset a100 --block 256 --registers 33 --shared 0"},
          show_occupancy};
}

}  // namespace warpwalk::cli
