// warpwalk presets and warpwalk occupancy: questions about a GPU that need no kernel.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/cli/report_text.h"
#include "app/cli/run_options.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "core/preset/features.h"
#include "core/preset/fields.h"
#include "core/preset/load.h"

namespace warpwalk::cli {
namespace {

Json field_json(const Preset& preset, const Field& field) {
  Preset copy = preset;
  const FieldSlot slot = field.slot(copy);
  Json list = Json::list();
  switch (field.kind()) {
    case FieldKind::Whole:
      return static_cast<std::uint64_t>(number_of(preset, field));
    case FieldKind::Real:
      return number_of(preset, field);
    case FieldKind::Switch:
      return number_of(preset, field) != 0;
    case FieldKind::Sizes:
      for (const std::uint32_t size : *std::get<std::vector<std::uint32_t>*>(slot)) list.add(size);
      return list;
    case FieldKind::Features:
      for (const Feature feature : preset.features) list.add(feature_info(feature).key);
      return list;
    default:
      return value_text(preset, field);
  }
}

Json preset_json(const Preset& preset) {
  Json object = Json::object().set("id", preset.id), sources = Json::object(), references = Json::object();
  for (const Field& field : preset_fields()) {
    object.set(field.path, field_json(preset, field));
    if (!field.is_figure()) continue;
    sources.set(field.path, preset.source_of(field.path));
    references.set(preset.source_of(field.path), describe_source(preset.source_of(field.path)));
  }
  return object.set("cores", preset.cores()).set("sources", sources).set("references", references);
}

std::string preset_list(const std::vector<Preset>& presets) {
  std::vector<std::vector<std::string>> rows = {
      {"id", "name", "family", "year", "SMs", "cores", "warp", "GB/s"}};
  for (std::string& title : rows[0]) title = styled(Style::Faint, worded(title));
  for (const Preset& preset : presets) {
    const auto marked = [&](const char* field, const std::string& text) {
      return (preset.source_of(field) == kEstimate ? "~" : "") + text;
    };
    rows.push_back(
        {styled(Style::Name, printable(preset.id)), printable(preset.name), printable(preset.family),
         preset.year == 0 ? "" : std::to_string(preset.year),
         marked("multiprocessors", std::to_string(preset.multiprocessors)),
         marked("multiprocessor.fp32_lanes", with_commas(preset.cores())),
         std::to_string(preset.multiprocessor.warp_width),
         marked("dram.gigabytes_per_second", fmt::format("{:.0f}", preset.dram.gigabytes_per_second))});
  }
  return table(rows, "lllrrrrr") +
         styled(Style::Faint,
                "\n~ marks an estimate. `warpwalk presets ID` shows every figure with its source.\n");
}

std::string preset_details(const Preset& preset) {
  constexpr std::size_t kValueColumn = 46, kLabelColumn = 64;
  std::string text = styled(Style::Heading, printable(preset.name)) + "\n" +
                     wrap(worded(printable(preset.summary)), 0) + "\n";
  std::vector<std::string_view> sources;
  std::string_view group;
  for (const Field& field : preset_fields()) {
    if (!field.is_figure()) continue;
    if (std::exchange(group, field.group()) != field.group())
      text += "\n" + styled(Style::Heading, worded(group)) + "\n";
    const std::string_view source = preset.source_of(field.path);
    if (source != kEstimate && std::ranges::find(sources, source) == sources.end()) sources.push_back(source);
    const std::string mark =
        source == kEstimate
            ? styled(Style::Caution, "(estimate)")
            : styled(Style::Faint,
                     fmt::format("[{}]", std::ranges::find(sources, source) - sources.begin() + 1));
    const std::string value = worded(printable(display_text(preset, field))) + " " + mark;
    text += "  " + pad_right(styled(Style::Name, field.path), kValueColumn - 2) +
            (width_of(value) > 30 ? wrap(value, kValueColumn)
                                  : pad_right(value, kLabelColumn - kValueColumn + 6) +
                                        styled(Style::Faint, worded(field.label))) +
            "\n";
  }
  text += "\n" + styled(Style::Heading, "Sources") + "\n";
  for (std::size_t i = 0; i < sources.size(); ++i)
    text += "  " + pad_right(fmt::format("[{}]", i + 1), 5) +
            wrap(printable(describe_source(sources[i])), 7) + "\n";
  return text;
}

int show_presets(const Arguments& arguments) {
  std::vector<Preset> presets;
  for (const std::string& id : arguments.has("ID") ? arguments.all("ID") : builtin_preset_ids())
    presets.push_back(load_preset(id, arguments.limits()));
  for (const std::string& id : arguments.has("ID") ? std::vector<std::string>{} : saved_preset_ids()) {
    try {
      presets.push_back(load_preset(id, arguments.limits()));
    } catch (const InputError& error) {
      tell(diagnostic_text(error.diagnostics().at(0), "warning"));
    }
  }
  use_terms(arguments, presets);
  if (!arguments.has("--json"))
    return print(arguments.has("ID") ? preset_details(presets[0]) : preset_list(presets)), kSuccess;
  Json list = Json::list();
  for (const Preset& preset : presets) list.add(preset_json(preset));
  print(list.text());
  return kSuccess;
}

int show_occupancy(const Arguments& arguments) {
  const Preset preset = load_preset(arguments.text("--preset", kDefaultPreset), arguments.limits());
  use_terms(arguments, {&preset, 1});
  const Occupancy result =
      occupancy(preset, {arguments.whole("--block", 0, 1, ~0U),
                         static_cast<std::uint32_t>(arguments.whole("--registers", 0, 0, ~0U)),
                         arguments.whole("--shared", 0, 0, ~0U)});
  if (arguments.has("--json")) return print(occupancy_json(result).text()), kSuccess;
  const OccupancyRule& rule = preset.occupancy;
  std::vector<std::vector<std::string>> rows = {{"", "a block takes", "an SM has", "room for", ""}};
  for (std::string& title : rows[0]) title = styled(Style::Faint, worded(title));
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
  print(styled(Style::Heading, "Occupancy on the " + printable(preset.name)) + "\n" + table(rows, "lrrrl") +
        "\n  " +
        wrap(worded(result.blocks_per_multiprocessor == 0 ? "No block fits: " + result.why_none
                                                          : occupancy_text(result, preset) + "."),
             2) +
        "\n");
  return kSuccess;
}

}  // namespace

Subcommand presets_subcommand() {
  return {"presets",
          "List the GPUs, or show one with the source of each figure",
          {{"ID", "", "One preset's id, or a preset file", false, false, preset_words},
           terms_option(),
           {"--json", "", "Print a list of objects as JSON"}},
          {"warpwalk presets", "warpwalk presets h100", "warpwalk presets my-gpu.yaml --json"},
          show_presets};
}

Subcommand occupancy_subcommand() {
  return {"occupancy",
          "Work out how many blocks fit on an SM, and what limits them",
          {preset_option(),
           {"--block", "N", "Threads in a block", true},
           {"--registers", "N", "Registers for each thread (0)"},
           {"--shared", "BYTES", "Shared memory for each block, such as 16384 or 16K (0)"},
           terms_option(),
           {"--json", "", "Print the result as JSON"}},
          {"warpwalk occupancy --preset a100 --block 256 --registers 33 --shared 0"},
          show_occupancy};
}

}  // namespace warpwalk::cli
