#include "core/lesson/named_figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/base/suggest.h"
#include "core/glossary/glossary.h"
#include "core/lesson/figures.h"
#include "core/narration/words.h"
#include "core/preset/features.h"
#include "core/preset/fields.h"
#include "core/session/access_cost.h"

namespace warpwalk {
namespace {

using Given = std::span<const Quantity>;

template <class Value>
Quantity as_quantity(const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>)
    return static_cast<double>(value);
  else
    return std::string(value);
}

const Plan& plan_of(Figures& figures) { return *figures.experiment().loaded().plan; }

const IssueRecord& issue_of(Figures& figures) {
  if (!figures.moment()->issue) refuse_formula("at this step's moment the warp has issued nothing yet");
  return *figures.moment()->issue;
}

const IssueRecord& access_of(Figures& figures) {
  if (!figures.moment()->access) refuse_formula("at this step's moment the warp has not used memory yet");
  return *figures.moment()->access;
}

AccessCost access_cost(Figures& figures) { return cost_of(*figures.experiment().preset, access_of(figures)); }

std::string access_level(Figures& figures) {
  const IssueRecord& record = access_of(figures);
  Level level = record.accesses.front().space == Space::Shared ? Level::Shared : Level::Register;
  for (const Trip& trip : record.trips) level = std::max(level, trip.served_by);
  return level_name(*figures.experiment().preset, level);
}

std::vector<Finding> findings_of(Figures& figures) {
  const Frame& end = figures.experiment().finished();
  std::vector<Finding> all = end.checks->findings;
  all.insert(all.end(), end.host->findings.begin(), end.host->findings.end());
  return all;
}

Finding first_finding(Figures& figures) {
  const std::vector<Finding> all = findings_of(figures);
  if (all.empty()) refuse_formula("this run has no finding");
  return all.front();
}

std::vector<double> final_numbers(Figures& figures, const Quantity& name) {
  const Frame& end = figures.experiment().finished();
  return numbers_of(choose_buffer(end.loaded->buffers, word_in(name), {}), end.device.memory);
}

double final_element(Figures& figures, Given given) {
  const std::vector<double> numbers = final_numbers(figures, given[0]);
  const double index = number_in(given[1]);
  if (!(index >= 0 && index < static_cast<double>(numbers.size())))
    refuse_formula(fmt::format("the buffer has no element {}", index));
  return numbers[static_cast<std::size_t>(index)];
}

double final_sum(Figures& figures, Given given) {
  const std::vector<double> numbers = final_numbers(figures, given[0]);
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

// `given` is a buffer's name and a flat index.
const dataflow::Answer& answer_for(Figures& figures, Given given) {
  return figures.experiment().answer_about(fmt::format("{}[{:.0f}]", word_in(given[0]), number_in(given[1])));
}

const dataflow::Written& write_of(Figures& figures, Given given) {
  if (!answer_for(figures, given).written) refuse_formula("no thread writes that element");
  return *answer_for(figures, given).written;
}

std::uint64_t reads_of_copies(Figures& figures, Given given) {
  const dataflow::Element element = answer_for(figures, given).element;
  const std::vector<dataflow::Reads>& reads = figures.experiment().census().arrays[element.array].reads;
  return reads.empty() ? 0 : reads[element.first].of_copies();
}

double variable_value(Figures& figures, Given given) {
  std::vector<std::string> names;
  const unsigned lane = figures.lane();
  for (const VariableState& variable : figures.moment()->variables) {
    if (!variable.known.has(lane)) continue;
    if (variable.name == word_in(given[0]))
      return read_number(variable.type->scalar, reinterpret_cast<const std::byte*>(&variable.values[lane]));
    names.push_back(variable.name);
  }
  refuse_formula("at this step's moment the lane has no variable " + ticked(word_in(given[0])) +
                 (names.empty() ? "" : did_you_mean(word_in(given[0]), names)));
}

Dim3 thread_position(Figures& figures) {
  const Plan& plan = plan_of(figures);
  const std::size_t thread = figures.moment()->selection.seat.warp * plan.warp_width + figures.lane();
  if (thread >= plan.thread_positions.size()) refuse_formula("the lane holds no thread");
  return plan.thread_positions[thread];
}

Counter counter_from(const Quantity& name) {
  std::vector<std::string> keys;
  for (const CounterInfo& info : counter_table()) keys.emplace_back(info.key);
  const std::optional<Counter> counter = counter_named(word_in(name));
  if (!counter)
    refuse_formula("there is no counter " + ticked(word_in(name)) + did_you_mean(word_in(name), keys));
  return *counter;
}

std::uint64_t counted_on_line(Figures& figures, Given given) {
  const Loaded& loaded = figures.experiment().loaded();
  const std::vector<int> lines = lines_matching(loaded.lines, {plain_text(given[0])});
  const Counter counter = counter_from(given[1]);
  std::uint64_t total = 0;
  for (const LineCounters& line : figures.experiment().totals().lines)
    if (line.file == loaded.program().files[loaded.file] && std::ranges::count(lines, line.line) > 0)
      total += line.counters[counter];
  return total;
}

const HostStory& host_of(Figures& figures) { return *figures.experiment().finished().host; }

double launch_call_seconds(Figures& figures) {
  double total = 0;
  for (const HostCall& call : host_of(figures).calls)
    if (call.kind == HostCall::Kind::Launch) total += call.returned - call.called;
  return total * 1e-6;
}

const Field& field_named(std::string_view path) {
  const Field* field = find_field(path);
  if (field == nullptr) refuse_formula(unknown_field_cause(path));
  return *field;
}

bool has_feature(Figures& figures, Given given) {
  std::vector<std::string> keys;
  for (const FeatureInfo& info : all_features()) {
    if (info.key == word_in(given[0])) return figures.experiment().preset->has(info.feature);
    keys.emplace_back(info.key);
  }
  refuse_formula("there is no feature " + ticked(word_in(given[0])) + did_you_mean(word_in(given[0]), keys));
}

std::string vendor_term(Given given) {
  const Concept* entry = glossary().find(word_in(given[0]));
  if (entry == nullptr) refuse_formula("the glossary has no " + ticked(word_in(given[0])));
  std::vector<std::string> keys;
  for (const TermColumn& column : term_columns()) {
    if (column.key == word_in(given[1])) return first_name(entry->*column.text);
    keys.emplace_back(column.key);
  }
  refuse_formula("the glossary has no column " + ticked(word_in(given[1])) +
                 did_you_mean(word_in(given[1]), keys));
}

// A row's formula may use `f`, the Figures, and `given`.
#define WARPWALK_FIGURE(name, arguments, modelled, formula)                                            \
  NamedFigure {                                                                                        \
    name, arguments, modelled,                                                                         \
        []([[maybe_unused]] Figures& f, [[maybe_unused]] Given given) { return as_quantity(formula); } \
  }

// clang-format off
const NamedFigure kNamedFigures[] = {
    WARPWALK_FIGURE("launch.blocks", 0, false, plan_of(f).launch.grid.volume()),
    WARPWALK_FIGURE("launch.threads", 0, false, plan_of(f).launch.grid.volume() * plan_of(f).threads_per_block),
    WARPWALK_FIGURE("launch.threads_per_block", 0, false, plan_of(f).threads_per_block),
    WARPWALK_FIGURE("launch.warps_per_block", 0, false, plan_of(f).warps_per_block),
    WARPWALK_FIGURE("launch.blocks_per_sm", 0, false, plan_of(f).occupancy.blocks_per_multiprocessor),
    WARPWALK_FIGURE("launch.warps_per_sm", 0, false, plan_of(f).occupancy.warps_per_multiprocessor),
    WARPWALK_FIGURE("launch.occupancy", 0, false, plan_of(f).occupancy.fraction),
    WARPWALK_FIGURE("launch.registers", 0, false, plan_of(f).occupancy.registers_per_thread),
    WARPWALK_FIGURE("launch.shared_bytes", 0, false, plan_of(f).shared_bytes),
    WARPWALK_FIGURE("launch.limiter", 0, false, limiter_name(plan_of(f).occupancy.limiter)),
    WARPWALK_FIGURE("launch.refused", 0, false, !f.experiment().refusal().empty()),
    WARPWALK_FIGURE("now.cycle", 0, true, f.moment()->now),
    WARPWALK_FIGURE("now.sm", 0, false, f.moment()->selection.seat.multiprocessor),
    WARPWALK_FIGURE("now.block", 0, false, f.moment()->slot(f.moment()->selection.seat).block),
    WARPWALK_FIGURE("now.warp", 0, false, f.moment()->selection.seat.warp),
    WARPWALK_FIGURE("now.lane", 0, false, f.lane()),
    WARPWALK_FIGURE("now.thread_x", 0, false, thread_position(f).x),
    WARPWALK_FIGURE("now.thread_y", 0, false, thread_position(f).y),
    WARPWALK_FIGURE("now.thread_z", 0, false, thread_position(f).z),
    WARPWALK_FIGURE("now.line", 0, false, f.moment()->loaded->line_of(issue_of(f).pc)),
    WARPWALK_FIGURE("now.opcode", 0, false, f.moment()->instruction(issue_of(f).pc).opcode),
    WARPWALK_FIGURE("now.active_lanes", 0, false, issue_of(f).active.count()),
    WARPWALK_FIGURE("now.present_lanes", 0, false, issue_of(f).present.count()),
    WARPWALK_FIGURE("now.latency", 0, true, issue_of(f).done - issue_of(f).when),
    WARPWALK_FIGURE("now.running_blocks", 0, true, std::ranges::count_if(f.moment()->blocks, [](auto block) { return block.has_value(); })),
    WARPWALK_FIGURE("access.count", 0, false, access_cost(f).count),
    WARPWALK_FIGURE("access.unit", 0, false, access_cost(f).unit),
    WARPWALK_FIGURE("access.least", 0, false, access_cost(f).least),
    WARPWALK_FIGURE("access.passes", 0, false, access_of(f).accesses.front().passes),
    WARPWALK_FIGURE("access.bytes_wanted", 0, false, access_cost(f).bytes_wanted),
    WARPWALK_FIGURE("access.bytes_moved", 0, false, access_cost(f).bytes_moved),
    WARPWALK_FIGURE("access.cycles", 0, true, access_of(f).done - access_of(f).when),
    WARPWALK_FIGURE("access.level", 0, true, access_level(f)),
    WARPWALK_FIGURE("findings", 0, false, findings_of(f).size()),
    WARPWALK_FIGURE("finding.kind", 0, false, first_finding(f).kind),
    WARPWALK_FIGURE("finding.message", 0, false, first_finding(f).message),
    WARPWALK_FIGURE("host.seconds", 0, true, host_of(f).totals.microseconds * 1e-6),
    WARPWALK_FIGURE("host.copy_seconds", 0, true, host_of(f).totals.copy_microseconds * 1e-6),
    WARPWALK_FIGURE("host.kernel_seconds", 0, true, host_of(f).totals.kernel_microseconds * 1e-6),
    WARPWALK_FIGURE("host.launch_call_seconds", 0, true, launch_call_seconds(f)),
    WARPWALK_FIGURE("host.copied_bytes", 0, false, host_of(f).totals.copied_bytes),
    WARPWALK_FIGURE("gpu.cores", 0, false, f.experiment().preset->cores()),
    WARPWALK_FIGURE("gpu.warp_width", 0, false, f.experiment().preset->multiprocessor.warp_width),
    WARPWALK_FIGURE("spec", 1, false, display_text(*f.experiment().preset, field_named(word_in(given[0])))),
    WARPWALK_FIGURE("has", 1, false, has_feature(f, given)),
    WARPWALK_FIGURE("term", 2, false, vendor_term(given)),
    WARPWALK_FIGURE("variable", 1, false, variable_value(f, given)),
    WARPWALK_FIGURE("element", 2, false, final_element(f, given)),
    WARPWALK_FIGURE("sources", 2, false, answer_for(f, given).sources.size()),
    WARPWALK_FIGURE("reads", 2, false, answer_for(f, given).reads),
    WARPWALK_FIGURE("shared_reads", 2, false, reads_of_copies(f, given)),
    WARPWALK_FIGURE("writing_block", 2, false, write_of(f, given).block),
    WARPWALK_FIGURE("writing_thread", 2, false, write_of(f, given).thread),
    WARPWALK_FIGURE("sum", 1, false, final_sum(f, given)),
    WARPWALK_FIGURE("so_far", 1, true, f.moment()->counters[counter_from(given[0])]),
    WARPWALK_FIGURE("on_line", 2, false, counted_on_line(f, given)),
};
// clang-format on
#undef WARPWALK_FIGURE

}  // namespace

std::span<const NamedFigure> named_figures() { return kNamedFigures; }

Quantity preset_figure(const Preset& preset, std::string_view path) {
  const Field& field = field_named(path);
  return field.kind() <= FieldKind::Switch ? Quantity(number_of(preset, field)) : display_text(preset, field);
}

}  // namespace warpwalk
