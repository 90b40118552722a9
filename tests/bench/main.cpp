// bench [--without-oclgrind] [ROW...] prints the tables of docs/performance.md, or the rows named.
#include <fmt/core.h>

#include "core/base/os.h"
#include "core/base/os_native.h"
#include "core/base/phrases.h"
#include "tests/bench/bench.h"
#include "tests/bench/measuring.h"

namespace warpwalk::bench {
namespace {

bool has_word(const std::vector<std::string>& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

void print_measure(const Measure& measure) {
  const double value = std::stod(output_of({os::own_program(), "--alone", measure.row}));
  const bool is_ceiling = measure.bound == Measure::Bound::AtMost;
  const bool is_met = is_ceiling ? value <= measure.target : value >= measure.target;
  fmt::print("| `{}` | {} | {} {} | {} |\n", measure.row, measure.what, rounded(value), measure.unit,
             measure.bound == Measure::Bound::None ? ""
                                                   : fmt::format("at {} {}{}", is_ceiling ? "most" : "least",
                                                                 measure.target, is_met ? "" : ": missed"));
  std::fflush(stdout);
}

void run_rows(std::vector<std::string> rows) {
  std::vector<Measure> measures = engine_measures();
  for (const Measure& measure : window_measures()) measures.push_back(measure);
  measures.push_back(marking_measure());
  std::vector<std::string> known = simulation_rows();
  for (const Measure& measure : measures) known.push_back(measure.row);

  const bool is_alone = std::erase(rows, "--alone") > 0,
             skips_peer = std::erase(rows, "--without-oclgrind") > 0;
  for (const std::string& row : rows)
    if (!has_word(known, row))
      throw std::runtime_error("there is no row " + ticked(row) + "; the rows are " + list_of(known, "and"));
  if (rows.empty()) rows = known;
  if (skips_peer) std::erase_if(rows, [](const std::string& row) { return row.starts_with("oclgrind"); });
  std::erase_if(measures, [&](const Measure& measure) { return !has_word(rows, measure.row); });
  if (is_alone) return fmt::print("{}\n", measures.at(0).take());

  print_simulation_table(rows);
  if (!measures.empty()) fmt::print("| Row | Measure | Result | Target |\n|---|---|---|---|\n");
  std::ranges::for_each(measures, print_measure);
}

}  // namespace

}  // namespace warpwalk::bench

int main(int count, char** words) {
  try {
    warpwalk::bench::run_rows({words + 1, words + count});
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench: {}\n", error.what());
    return 1;
  }
}
