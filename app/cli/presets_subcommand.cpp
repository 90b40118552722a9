// warpwalk presets: the GPUs, and the source of each figure.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/cli/run_options.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "core/base/json.h"
#include "core/base/phrases.h"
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
  std::vector<Row> rows = {
      heading_row({"id", "name", "family", "year", worded("SMs"), worded("cores"), worded("warp"), "GB/s"})};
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

// A saved preset that no longer loads is told of and left out.
std::vector<Preset> all_presets(const Limits& limits) {
  std::vector<Preset> presets;
  for (const std::string& id : builtin_preset_ids()) presets.push_back(load_preset(id, limits));
  for (const std::string& id : saved_preset_ids()) {
    try {
      presets.push_back(load_preset(id, limits));
    } catch (const InputError& error) {
      tell_warning(error.diagnostics().at(0));
    }
  }
  return presets;
}

int show_presets(const Arguments& arguments) {
  const bool one = arguments.has("ID");
  const std::vector<Preset> presets = one ? std::vector{load_preset(arguments.text("ID"), arguments.limits())}
                                          : all_presets(arguments.limits());
  use_terms(arguments, presets);
  if (arguments.has("--json")) {
    Json list = Json::list();
    for (const Preset& preset : presets) list.add(preset_json(preset));
    print(list.text());
  } else {
    print(one ? preset_details(presets[0]) : preset_list(presets));
  }
  return kSuccess;
}

}  // namespace

Subcommand presets_subcommand() {
  return {"presets",
          "List the GPUs, or show one with the source of each figure",
          {{.name = "ID", .help = "One preset's id, or a preset file", .suggest = preset_words},
           terms_option(),
           {"--json", "", "Print a list of objects as JSON"}},
          {"warpwalk presets", "warpwalk presets h100", "warpwalk presets my-gpu.yaml --json"},
          show_presets};
}

}  // namespace warpwalk::cli
