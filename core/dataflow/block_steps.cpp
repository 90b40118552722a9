#include "core/dataflow/block_steps.h"

#include <map>
#include <set>
#include <unordered_map>

#include "core/base/text.h"

namespace warpwalk::dataflow {
namespace {

class StepTableBuilder {
 public:
  StepTableBuilder(const Plan& plan, const Arrays& arrays, const BlockStory& story)
      : plan_(plan), arrays_(arrays), story_(story), graph_(story.graph) {}

  StepTable build() {
    gather_writes();
    gather_shuffles();
    gather_comparisons();
    put_in_order();
    add_inputs();
    for (const Draft& draft : drafts_) add_row(draft);
    for (std::size_t at = 0; at < drafts_.size(); ++at) link(drafts_[at], table_.rows[first_step_ + at]);
    add_labels();
    table_.measure();
    return std::move(table_);
  }

 private:
  // A row, as the nodes that go into each of its cells. The last of them is what the cell shows.
  struct Draft {
    Stage stage;
    ArrayId array = kNoArray;
    NodeId first = ~NodeId{0};
    std::map<std::uint32_t, std::vector<NodeId>> cells;
    std::vector<NodeId> tests;  // Of two of the array's values.

    [[nodiscard]] NodeId sample() const {
      return cells.empty() ? tests.front() : cells.begin()->second.back();
    }
  };

  Draft& draft_for(NodeId id, ArrayId array) {
    const Stage stage = graph_.event_of(id).stage;
    Draft& draft = gathered_.try_emplace({stage, array}, Draft{stage, array}).first->second;
    draft.first = std::min(draft.first, id);
    return draft;
  }

  void gather_writes() {
    for (ArrayId array = 0; array < arrays_.size(); ++array)
      if (arrays_[array].space != Space::Local)
        for (const NodeId id : story_.reaches[array].writes)
          draft_for(id, array).cells[graph_.nodes[id].cell].push_back(id);
  }

  // A register's row holds what each lane offers to a shuffle, and after the last one what it makes of it.
  void gather_shuffles() {
    std::map<std::pair<Stage, std::uint32_t>, NodeId> outcomes;  // By round and thread.
    std::map<std::pair<Stage, std::uint32_t>, NodeId> offered;
    for (const NodeId id : graph_.offers)
      offered.try_emplace({graph_.event_of(id).stage, graph_.thread_of(id)}, id);
    for (NodeId id = 0; !offered.empty() && id < graph_.nodes.size(); ++id) {
      const Node& node = graph_.nodes[id];
      if (node.kind != Node::Kind::Shuffle && (outcomes.empty() || node.kind != Node::Kind::Compute))
        continue;
      const std::pair key(graph_.event_of(id).stage, graph_.thread_of(id));
      if (node.kind == Node::Kind::Shuffle) {
        outcomes.try_emplace(key, id);
      } else if (const auto outcome = outcomes.find(key);
                 outcome != outcomes.end() && graph_.nodes[outcome->second].kind == Node::Kind::Shuffle &&
                 !instruction_of(id).is("setp") && std::ranges::count(node.from, outcome->second) > 0) {
        outcome->second = id;
      }
    }
    for (const auto& [key, id] : outcomes)
      if (graph_.nodes[id].kind != Node::Kind::Shuffle || story_.matters[id]) offered.try_emplace(key, id);
    for (const auto& [key, id] : offered) draft_for(id, kNoArray).cells[key.second].push_back(id);
  }

  void put_in_order() {
    for (auto& [key, draft] : gathered_) drafts_.push_back(std::move(draft));
    std::ranges::sort(drafts_, {}, [](const Draft& draft) { return std::pair(draft.stage, draft.first); });
    if (drafts_.size() <= StepTable::kMostRows) return;
    table_.rows_left_out = drafts_.size() - StepTable::kMostRows;
    drafts_.resize(StepTable::kMostRows);
  }

  // Only the cells that the block touches get a column. Where each step writes one of two equal halves, as
  // with a double buffer, the halves share their columns.
  std::uint32_t column_of(ArrayId array, std::uint32_t cell) {
    if (array == kNoArray) return cell;
    const Reach& reach = story_.reaches[array];
    const auto rank = [&](std::uint32_t of) { return reach.use_of(of) - reach.uses.data(); };
    const auto [known, is_new] = widths_.try_emplace(array, reach.uses.size());
    if (is_new) {
      const std::ptrdiff_t half = std::ssize(reach.uses) / 2;
      std::size_t rows = 0, whole_halves = 0;
      for (const Draft& draft : drafts_) {
        if (draft.array != array) continue;
        ++rows;
        whole_halves += half > 1 && std::ssize(draft.cells) == half &&
                        rank(draft.cells.begin()->first) % half == 0 &&
                        rank(draft.cells.rbegin()->first) % half == half - 1;
      }
      if (rows > 2 && whole_halves == rows) known->second = half;
    }
    return rank(cell) % known->second;
  }

  // The input gets rows where the steps change it in place, or are too few to be a picture without it.
  void add_inputs() {
    constexpr std::size_t kFewRows = 2, kMostInputs = 4;
    std::map<ArrayId, std::map<std::uint32_t, NodeId>> inputs;
    std::map<ArrayId, std::size_t> rows_of;
    for (const Draft& draft : drafts_) ++rows_of[draft.array];
    for (const std::vector<NodeId>& accesses : story_.accesses)
      for (const NodeId id : accesses)
        if (const Node& node = graph_.nodes[id]; is_input(node) &&
                                                 story_.reaches[node.array].has_plain_reads &&
                                                 (drafts_.size() <= kFewRows || rows_of[node.array] > 1))
          inputs[node.array].try_emplace(node.cell, id);
    for (const auto& [array, cells] : inputs) {
      if (table_.rows.size() == kMostInputs) break;
      input_rows_[array] = table_.rows.size();
      StepRow& row = table_.rows.emplace_back(StepRow{
          .name = arrays_[array].name, .array = array, .space = arrays_[array].space, .is_input = true});
      for (const auto& [cell, id] : cells) row.values.push_back(value_of(array, cell, id));
      for (StepValue& value : row.values) value.when = 0;
    }
    first_step_ = table_.rows.size();
  }

  [[nodiscard]] bool is_input(const Node& node) const {
    return node.kind == Node::Kind::Load && node.from[0] == kNoNode && arrays_[node.array].is_on_device();
  }
  [[nodiscard]] const ptx::Instruction& instruction_of(NodeId id) const {
    return plan_.program().instructions[graph_.event_of(id).pc];
  }

  StepValue value_of(ArrayId array, std::uint32_t cell, NodeId id) {
    return {.column = column_of(array, cell),
            .cell = cell,
            .thread = graph_.thread_of(id),
            .when = graph_.event_of(id).when,
            .bits = graph_.nodes[id].bits,
            .scalar = graph_.nodes[id].scalar,
            .matters = array != kNoArray || story_.matters[id]};
  }

  [[nodiscard]] std::string variable_holding(NodeId id) const {
    for (std::size_t variable = 0; variable < graph_.variables.size(); ++variable)
      if (!graph_.variables[variable].empty() &&
          std::ranges::count(graph_.variables[variable][graph_.thread_of(id)], id, &Assignment::node) > 0)
        return plan_.launch.kernel->compiled->variables[variable].name;
    return "";
  }

  void add_row(const Draft& draft) {
    const bool in_registers = draft.array == kNoArray;
    StepRow row{.name = in_registers ? variable_holding(draft.sample()) : arrays_[draft.array].name,
                .array = draft.array,
                .space = in_registers ? Space::Local : arrays_[draft.array].space,
                .is_registers = in_registers,
                .pc = graph_.event_of(draft.sample()).pc,
                .first = draft.cells.empty() ? graph_.event_of(draft.sample()).when : kNever};
    if (&draft != drafts_.data() && (&draft - 1)->stage != draft.stage)
      row.after = (&draft - 1)->stage.phase != draft.stage.phase ? StepRow::After::Barrier
                  : in_registers                                 ? StepRow::After::Shuffle
                                                                 : StepRow::After::Exchange;
    std::set<std::uint32_t> threads;
    for (const auto& [cell, nodes] : draft.cells) {
      const StepValue& value = row.values.emplace_back(value_of(draft.array, cell, nodes.back()));
      places_[nodes.back()] = {static_cast<std::uint32_t>(table_.rows.size()), value.column};
      row.first = std::min(row.first, value.when);
      row.last = std::max(row.last, value.when);
      if (value.matters)
        for (const NodeId id : nodes) threads.insert(graph_.thread_of(id));
    }
    for (const NodeId test : draft.tests) {
      const auto column = [&](NodeId load) { return column_of(draft.array, graph_.nodes[load].cell); };
      row.compared.emplace_back(column(graph_.nodes[test].from[0]), column(graph_.nodes[test].from[1]));
      threads.insert(graph_.thread_of(test));
    }
    std::ranges::sort(row.compared);
    row.compared.erase(std::unique(row.compared.begin(), row.compared.end()), row.compared.end());
    row.last = std::max(row.last, row.first);
    row.threads = threads.size();
    table_.rows.push_back(std::move(row));
  }

  std::optional<StepPlace> place_of(NodeId id) {
    if (const auto found = places_.find(id); found != places_.end()) return found->second;
    const Node& node = graph_.nodes[id];
    if (!is_input(node) || !input_rows_.contains(node.array)) return std::nullopt;
    return StepPlace{input_rows_[node.array], column_of(node.array, node.cell)};
  }

  void link(const Draft& draft, StepRow& row) {
    constexpr std::size_t kLeastReach = 64, kReachOfAll = 2'000'000;
    const std::size_t reach =
        std::max(kLeastReach, kReachOfAll / (draft.cells.size() + 1) / drafts_.size() * 8);
    auto value = row.values.begin();
    for (const auto& [cell, nodes] : draft.cells) {
      const std::span<const NodeId> operands = graph_.nodes[nodes.back()].operands();
      std::vector<NodeId> start(operands.begin(), operands.end());
      for (const NodeId id : nodes) start.push_back(graph_.nodes[id].address());
      std::size_t visited = 0;
      const auto stops = [&](NodeId id) { return ++visited, place_of(id).has_value(); };
      for (const NodeId id : nearest_ancestors(graph_, start, stops, reach))
        value->sources.push_back(*place_of(id));
      std::ranges::sort(value->sources);
      value->sources.erase(std::unique(value->sources.begin(), value->sources.end()), value->sources.end());
      value->has_more_sources = visited == reach;
      ++value;
    }
  }

  // A test of two values of one array changes neither, but it is what a sorting network is drawn by.
  void gather_comparisons() {
    for (std::uint32_t event = 0; event < graph_.events.size(); ++event) {
      if (!plan_.program().instructions[graph_.events[event].pc].is("setp")) continue;
      for (NodeId id = graph_.events[event].first; id < graph_.end_of(event); ++id) {
        const Node &a = graph_.nodes[graph_.nodes[id].from[0]], &b = graph_.nodes[graph_.nodes[id].from[1]];
        if (a.kind == Node::Kind::Load && b.kind == Node::Kind::Load && a.array == b.array &&
            arrays_[a.array].space != Space::Local && !story_.reaches[a.array].writes.empty())
          draft_for(id, a.array).tests.push_back(id);
      }
    }
  }

  // A row that a thread makes over several turns of a loop has the counter's range: "i = 1…15".
  [[nodiscard]] std::vector<LoopCounter> counters_of(const Draft& draft) const {
    const NodeId sample = draft.sample();
    NodeId first = sample, last = sample;
    for (const auto& [cell, nodes] : draft.cells)
      for (const NodeId id : nodes)
        if (graph_.thread_of(id) == graph_.thread_of(sample) &&
            graph_.event_of(id).pc == graph_.event_of(sample).pc) {
          first = std::min(first, id);
          last = std::max(last, id);
        }
    std::vector<LoopCounter> counters = counters_at(plan_, graph_, first);
    for (const LoopCounter& end : counters_at(plan_, graph_, last))
      if (const auto start = std::ranges::find(counters, end.variable, &LoopCounter::variable);
          start != counters.end() && start->text != end.text)
        start->text += "…" + std::string(after(end.text, " = "));
    return counters;
  }

  // Rows that one line makes are told apart by the counters that differ between them.
  void add_labels() {
    constexpr std::size_t kMostCounters = 2;
    std::vector<std::vector<LoopCounter>> counters;
    std::map<std::uint32_t, std::set<std::string>> seen;
    for (const Draft& draft : drafts_)
      for (const LoopCounter& counter : counters.emplace_back(counters_of(draft)))
        seen[counter.variable].insert(counter.text);
    std::map<std::uint32_t, std::map<ptx::Pc, std::size_t>> rows_by_pc;
    for (std::size_t at = 0; at < drafts_.size(); ++at)
      for (const LoopCounter& counter : counters[at])
        ++rows_by_pc[counter.variable][table_.rows[first_step_ + at].pc];
    const auto has_repeating_row = [&](const LoopCounter& counter) {
      return std::ranges::any_of(rows_by_pc[counter.variable],
                                 [](const auto& entry) { return entry.second > 1; });
    };
    for (std::size_t at = 0; at < drafts_.size(); ++at) {
      if (counters[at].size() > 1)
        std::erase_if(counters[at],
                      [&](const LoopCounter& counter) { return seen[counter.variable].size() < 2; });
      // A step after a loop may still have its counter in scope.
      const StepRow& row = table_.rows[first_step_ + at];
      if (std::ranges::count(table_.rows, row.pc, &StepRow::pc) == 1)
        std::erase_if(counters[at], has_repeating_row);
      std::string& label = table_.rows[first_step_ + at].label;
      for (std::size_t nth = 0; nth < std::min(kMostCounters, counters[at].size()); ++nth)
        label += (nth == 0 ? "" : ", ") + counters[at][nth].text;
    }
  }

  const Plan& plan_;
  const Arrays& arrays_;
  const BlockStory& story_;
  const Graph& graph_;
  std::map<std::pair<Stage, ArrayId>, Draft> gathered_;
  std::vector<Draft> drafts_;
  std::map<ArrayId, std::uint32_t> input_rows_;
  std::map<ArrayId, std::size_t> widths_;
  std::unordered_map<NodeId, StepPlace> places_;
  std::size_t first_step_ = 0;
  StepTable table_;
};

}  // namespace

StepTable steps_of_block(const Plan& plan, const Arrays& arrays, const BlockStory& story) {
  return StepTableBuilder(plan, arrays, story).build();
}

}  // namespace warpwalk::dataflow
