#include "app/cli/source_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

namespace warpwalk::cli {
namespace {

bool is_in(const Source& source, const std::string& file) {
  return file_name_of(file) == file_name_of(source.file);
}

std::string code_at(const Source& source, const std::string& file, int line) {
  if (!is_in(source, file)) return "";
  std::string code = printable(trim(line_at(source.text, line)));
  std::ranges::replace(code, '\t', ' ');
  return code;
}

}  // namespace

std::string line_table(const Run& run, const Source& source) {
  using enum Counter;
  constexpr std::size_t kMostLines = 30;
  const bool timed = run.options().mode == Mode::Cycles;
  const auto cost = [&](const Counters& counters) {
    return timed ? counters.warp_cycles() : counters[WarpInstructions];
  };
  std::vector<LineCounters> lines = run.counters_by_line();
  std::erase_if(lines, [](const LineCounters& line) { return line.counters[WarpInstructions] == 0; });
  const std::size_t all = lines.size();
  std::ranges::stable_sort(lines, std::greater{},
                           [&](const LineCounters& line) { return cost(line.counters); });
  lines.resize(std::min(all, kMostLines));
  std::ranges::sort(lines, {}, [&](const LineCounters& line) {
    return std::tuple(!is_in(source, line.file), line.file, line.line);
  });

  const auto total = static_cast<double>(std::max<std::uint64_t>(cost(run.counters()), 1));
  std::vector<Row> rows = {
      heading_row({"line", timed ? "time" : "work", "", "instructions", "transactions", "passes", ""})};
  for (const auto& [file, line, counters] : lines) {
    const double share = static_cast<double>(cost(counters)) / total;
    rows.push_back(
        {(is_in(source, file) ? "" : printable(file_name_of(file)) + ":") + std::to_string(line),
         percent(share), styled(share >= 0.25 ? Style::Caution : Style::Name, bar(share, 10)),
         with_commas(counters[WarpInstructions]),
         blank_if_zero(counters[GlobalLoadTransactions] + counters[GlobalStoreTransactions] +
                       counters[GlobalAtomicTransactions] + counters[LocalLoadTransactions] +
                       counters[LocalStoreTransactions] + counters[TextureTransactions]),
         blank_if_zero(counters.shared_passes() + counters[SharedAtomicPasses] + counters[ConstantPasses]),
         cut_to(code_at(source, file, line), std::max<std::size_t>(terminal_width() - 58, 20))});
  }
  constexpr std::size_t kTransactionsColumn = 4, kPassesColumn = 5;
  for (const std::size_t column : {kTransactionsColumn, kPassesColumn})
    if (std::all_of(rows.begin() + 1, rows.end(), [&](const Row& row) { return row[column].empty(); }))
      rows[0][column].clear();
  if (lines.empty()) return "";
  return table(rows, "rrlrrrl") +
         (all > kMostLines ? styled(Style::Faint, fmt::format("  and {}, which --json lists\n",
                                                              counted(all - kMostLines, "cheaper line")))
                           : "");
}

std::string finding_text(const Finding& finding, const Source& source, bool is_mistake) {
  std::string kind = finding.kind;
  std::ranges::replace(kind, '_', ' ');
  std::string text = "  ";
  if (!finding.lines.empty()) text += to_string(Diagnostic{{printable(finding.file), finding.lines[0]}, ""});
  text += styled(is_mistake ? Style::Bad : Style::Caution, worded(kind));
  if (is_mistake && finding.count > 1)
    text += styled(Style::Faint, " (" + counted(finding.count, "time") + ")");
  text += "\n    " + wrap(worded(printable(finding.message)), 4) + "\n";
  for (const int line : finding.lines)
    if (const std::string code = code_at(source, finding.file, line); is_mistake && !code.empty())
      text += styled(Style::Faint, fmt::format("    {:>4} │ ", line)) + cut_to(code, terminal_width() - 11) +
              "\n";
  if (!finding.fix.empty())
    text += "    " + wrap(styled(Style::Good, "Fix:") + " " + worded(printable(finding.fix)), 4) + "\n";
  return text;
}

}  // namespace warpwalk::cli
