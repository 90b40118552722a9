// warpwalk compare: kernels and GPUs side by side, with the reasons for their differences.
#include <fmt/core.h>

#include <algorithm>

#include "app/cli/run_options.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "app/cli/trial_output.h"
#include "core/compare/reasons.h"
#include "core/compare/tables.h"

namespace warpwalk::cli {
namespace {

// Columns that do not fit the terminal go on in a further table.
std::string side_by_side(std::string_view title, const std::vector<std::string>& headings,
                         const std::vector<TableRow>& rows) {
  std::vector<Row> labels = {{styled(Style::Heading, title)}};
  for (const TableRow& row : rows) labels.push_back({worded(row.label)});
  const auto widest = [](const std::vector<Row>& cells) {
    std::size_t width = 0;
    for (const auto& row : cells) width = std::max(width, width_of(row.back()));
    return width + 2;
  };
  std::string text;
  for (std::size_t column = 0; column < headings.size();) {
    auto cells = labels;
    for (std::size_t used = widest(cells); column < headings.size(); ++column) {
      auto wider = cells;
      wider[0].push_back(styled(Style::Name, printable(headings[column])));
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const TableCell& cell = rows[row].cells[column];
        wider[row + 1].push_back((cell.estimate ? "~" : "") + worded(printable(cell.text)));
      }
      used += widest(wider);
      if (used > terminal_width() && cells[0].size() > 1) break;
      cells = std::move(wider);
    }
    text += table(cells, "l" + std::string(cells[0].size() - 1, 'r')) + "\n";
  }
  return text;
}

std::string specification_text(const std::vector<Preset>& presets) {
  std::vector<const Preset*> pointers;
  std::vector<std::string> names;
  for (const Preset& preset : presets) {
    pointers.push_back(&preset);
    names.push_back(preset.name);
  }
  return side_by_side("The GPUs", names, specification_rows(pointers));
}

std::string comparison_text(const std::vector<Preset>& presets, const std::vector<TrialResult>& results,
                            Build build = {}) {
  std::string text = presets.size() > 1 || results.empty() ? specification_text(presets) : "";
  std::vector<std::string> labels;
  for (const TrialResult& result : results) labels.push_back(result.label);
  if (const std::vector<TableRow> rows = result_rows(results); !rows.empty())
    text += side_by_side(presets.size() > 1 ? "The runs" : "On the " + printable(presets.front().name),
                         labels, rows);
  text += styled(Style::Faint, "  ~ marks an estimate, or a figure from the cycle model.\n");
  if (!results.empty())
    text +=
        styled(Style::Faint, "  The runs are of the " + build_names()[static_cast<int>(build)] + " build.\n");
  for (const Reason& reason : explain_differences(results))
    text += "\n" + paragraph(worded(printable(reason.text())));
  return text;
}

std::string comparison_csv(const std::vector<Trial>& trials, const std::vector<TrialResult>& results,
                           const std::vector<Metric>& extra) {
  std::vector<Row> leading = {{"file", "kernel", "preset"}};
  for (const Trial& trial : trials)
    leading.push_back({trial.scene.file, trial.scene.kernel, trial.preset->id});
  return results_csv(results, leading, extra);
}

int compare_files(const Arguments& arguments) {
  const TrialInputs inputs = read_trial_inputs(arguments);
  if (inputs.scenes.empty()) {
    if (inputs.presets.empty() || arguments.has("--json") || arguments.has("--csv") ||
        arguments.has("--chart"))
      throw InputError(
          {}, "FILE is missing; with none, `compare` only prints the specifications of each --preset");
    print(comparison_text(inputs.presets, {}));
    return kSuccess;
  }
  const std::vector<Trial> trials = cross_trials(inputs.scenes, inputs.presets);
  const std::vector<TrialResult> results = run_with_progress(trials, arguments);
  if (arguments.has("--json")) {
    Json list = Json::list();
    for (const TrialResult& result : results) list.add(result.report);
    print(list.text());
  } else {
    print(arguments.has("--csv")
              ? comparison_csv(trials, results, inputs.plotted)
              : comparison_text(inputs.presets, results, build_of(arguments, Build::Optimised)));
  }
  const int status = trial_status(results);
  std::vector<Chart> charts;
  for (const Metric& metric : inputs.plotted.empty() ? telling_metrics(results, 4) : inputs.plotted)
    charts.push_back(bar_chart(results, metric));
  const std::string kernels = inputs.scenes.size() == 1 ? scene_title(inputs.scenes.front())
                                                        : fmt::format("{} kernels", inputs.scenes.size());
  const std::string gpus = inputs.presets.size() == 1 ? "the " + inputs.presets.front().name
                                                      : fmt::format("{} GPUs", inputs.presets.size());
  if (status != kBadInput) write_chart(arguments, inputs.vocabulary, kernels + " on " + gpus, charts);
  return status;
}

}  // namespace

Subcommand compare_subcommand() {
  return {"compare",
          "Set GPUs or kernels side by side, and say why they differ",
          with_trial_options({{.name = "FILE",
                               .help = "Scenes, examples or kernel sources; each runs on each GPU",
                               .repeats = true,
                               .suggest = example_words}}),
          {"warpwalk compare coalescing --preset g80 --preset gt200 --preset c2050",
           "warpwalk compare reduce.cu --kernel divergent --kernel shuffled --preset h100 --chart reduce.svg",
           "warpwalk compare --preset g80 --preset h100"},
          compare_files};
}

}  // namespace warpwalk::cli
