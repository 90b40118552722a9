// Whole runs of three kernels, beside Oclgrind and beside native code.
#include <fmt/core.h>

#include <cmath>
#include <map>

#include "core/base/array_file.h"
#include "core/base/os.h"
#include "core/base/os_process.h"
#include "tests/bench/bench.h"
#include "tests/bench/measuring.h"
#include "tests/bench/native.h"

namespace warpwalk::bench {
namespace {

struct Workload {
  std::string name, output;
  double (*native)();
};
const std::vector<Workload> kWorkloads = {
    {"matmul", "c", native_matmul}, {"reduce", "sums", native_reduce}, {"collatz", "steps", native_collatz}};

struct Contender {
  enum class Kind : std::uint8_t { Native, Oclgrind, Warpwalk };

  std::string row;
  Kind kind;
  std::vector<std::string> flags;
  std::string peer;   // The row that it is held against.
  double target = 0;  // How many times as fast as that it should be.
};
const std::vector<Contender> kContenders = {
    {"oclgrind", Contender::Kind::Oclgrind},
    {"oclgrind-checks", Contender::Kind::Oclgrind, {"--data-races", "--uninitialized"}},
    {"native", Contender::Kind::Native, {}, "oclgrind"},
    {"values", Contender::Kind::Warpwalk, {"--mode", "values"}, "oclgrind", 150},
    {"values-one-core", Contender::Kind::Warpwalk, {"--mode", "values", "--jobs", "1"}, "oclgrind"},
    {"counts", Contender::Kind::Warpwalk, {"--mode", "counts"}, "oclgrind"},
    {"check", Contender::Kind::Warpwalk, {"--mode", "values", "--check"}, "oclgrind-checks", 90},
    {"cycles", Contender::Kind::Warpwalk, {"--mode", "cycles", "--no-check"}, "oclgrind", 12}};

double sum_of_file(const std::string& file) {
  const NumberArray array = read_array_file(file);
  double sum = 0;
  for (std::uint64_t at = 0; at < array.count(); ++at)
    sum += read_number(array.type, array.data() + at * size_of(array.type));
  return sum;
}

double seconds_for(const Contender& contender, const Workload& workload) {
  if (contender.kind == Contender::Kind::Native)
    return percentile(50, 5, [&] { return seconds_of(workload.native); });
  const std::string stem = "tests/bench/" + workload.name, saved = os::cache_folder() / "bench";
  const bool is_peer = contender.kind == Contender::Kind::Oclgrind;
  std::vector<std::string> command = {WARPWALK_PROGRAM, "run", "--preset", "h100", "--save", saved};
  if (is_peer) command = {"oclgrind-kernel"};
  command.insert(command.end(), contender.flags.begin(), contender.flags.end());
  command.push_back(stem + (is_peer ? ".sim" : ".yaml"));
  const double seconds =
      percentile(50, is_peer ? 1 : 3, [&] { return seconds_of([&] { output_of(command); }); });
  if (!is_peer && sum_of_file(saved + "/" + workload.output + ".npy") != workload.native())
    throw std::runtime_error(fmt::format("`{}` gives a wrong result for {}", contender.row, workload.name));
  return seconds;
}

}  // namespace

std::vector<std::string> simulation_rows() {
  std::vector<std::string> rows;
  for (const Contender& contender : kContenders) rows.push_back(contender.row);
  return rows;
}

void print_simulation_table(const std::vector<std::string>& rows) {
  std::map<std::string, double> means;  // Geometric, by row.
  for (const Contender& contender : kContenders) {
    if (std::ranges::find(rows, contender.row) == rows.end()) continue;
    if (contender.kind == Contender::Kind::Oclgrind && !os::find_program("oclgrind-kernel")) {
      fmt::print(stderr, "`{}` is left out, since Oclgrind is not installed.\n", contender.row);
      continue;
    }
    if (means.empty())
      fmt::print(
          "| Row | Matrix product | Sum | Collatz | Times as fast as Oclgrind | Target "
          "|\n|---|---|---|---|---|---|\n");
    std::string line = fmt::format("| `{}` |", contender.row);
    double& mean = means[contender.row] = 1;
    for (const Workload& workload : kWorkloads) {
      const double seconds = seconds_for(contender, workload);
      mean *= std::pow(seconds, 1.0 / static_cast<double>(kWorkloads.size()));
      line += fmt::format(" {} s |", rounded(seconds));
    }
    const double ratio = means.contains(contender.peer) ? means[contender.peer] / mean : 0;
    fmt::print("{} {} | {}{} |\n", line, ratio > 0 ? rounded(ratio) : "",
               contender.target > 0 ? fmt::format("at least {}", contender.target) : "",
               ratio > 0 && ratio < contender.target ? ": missed" : "");
    std::fflush(stdout);
  }
  if (!means.empty()) fmt::print("\n");
}

}  // namespace warpwalk::bench
