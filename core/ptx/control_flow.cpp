#include "core/ptx/control_flow.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace warpwalk::ptx {
namespace {

using Graph = std::vector<std::vector<std::uint32_t>>;  // Successors. The last node is the function's end.
constexpr std::uint32_t kNoNode = ~0U;

Graph reversed(const Graph& graph) {
  Graph result(graph.size());
  for (std::uint32_t from = 0; from < graph.size(); ++from)
    for (const std::uint32_t to : graph[from]) result[to].push_back(from);
  return result;
}

// Appends, in post-order, the nodes that `start` reaches and that are not yet marked.
void visit_from(const Graph& graph, std::uint32_t start, std::vector<bool>& marked,
                std::vector<std::uint32_t>& order) {
  std::vector<std::pair<std::uint32_t, std::size_t>> stack = {{start, 0}};
  marked[start] = true;
  while (!stack.empty()) {
    const auto [node, next] = stack.back();
    if (next == graph[node].size()) {
      order.push_back(node);
      stack.pop_back();
      continue;
    }
    ++stack.back().second;
    if (const std::uint32_t to = graph[node][next]; !marked[to]) {
      marked[to] = true;
      stack.emplace_back(to, 0);
    }
  }
}

// The iterative algorithm of Cooper, Harvey and Kennedy, run from the function's end.
std::vector<std::uint32_t> post_dominators(const Graph& graph) {
  const std::uint32_t end = graph.size() - 1;
  std::vector<bool> marked(graph.size());
  std::vector<std::uint32_t> order, rank(graph.size()), parent(graph.size(), kNoNode);
  visit_from(reversed(graph), end, marked, order);
  for (std::uint32_t at = 0; at < order.size(); ++at) rank[order[at]] = at;
  parent[end] = end;
  order.pop_back();
  for (bool changed = true; std::exchange(changed, false);) {
    for (const std::uint32_t node : std::views::reverse(order)) {
      std::uint32_t meet = kNoNode;
      for (std::uint32_t other : graph[node]) {
        if (parent[other] == kNoNode) continue;
        if (meet == kNoNode) meet = other;
        while (meet != other) {
          std::uint32_t& lower = rank[meet] < rank[other] ? meet : other;
          lower = parent[lower];
        }
      }
      changed |= std::exchange(parent[node], meet) != meet;
    }
  }
  return parent;
}

// Kosaraju's components: a node is in a loop if its component has a cycle.
std::vector<bool> nodes_in_loops(const Graph& graph) {
  std::vector<bool> marked(graph.size()), in_loop(graph.size());
  std::vector<std::uint32_t> order;
  for (std::uint32_t node = 0; node < graph.size(); ++node)
    if (!marked[node]) visit_from(graph, node, marked, order);
  const Graph backwards = reversed(graph);
  marked.assign(graph.size(), false);
  for (const std::uint32_t node : std::views::reverse(order)) {
    if (marked[node]) continue;
    std::vector<std::uint32_t> component;
    visit_from(backwards, node, marked, component);
    for (const std::uint32_t member : component)
      in_loop[member] = component.size() > 1 || std::ranges::count(graph[member], member) > 0;
  }
  return in_loop;
}

enum class WayOut : std::uint8_t {
  None,
  AfterWork,  // A straight run that only one branch leads to, such as "{ out[i] = 0; return; }".
  AtOnce,     // Nothing but the return; or a failure, after which nothing matters.
};

std::vector<WayOut> ways_out(std::span<const Instruction> code, const std::vector<BasicBlock>& blocks) {
  std::vector<WayOut> ways(blocks.size(), WayOut::None);
  std::vector<std::uint32_t> work;
  for (std::uint32_t index = 0; index < blocks.size(); ++index)
    if (blocks[index].successors.empty()) work.push_back(index);
  while (!work.empty()) {
    const std::uint32_t index = work.back();
    work.pop_back();
    const BasicBlock& block = blocks[index];
    const auto body = code.subspan(block.first, block.end - block.first);
    const bool fails = body.back().kind == Kind::Exit && !body.back().is("ret") && !body.back().is("exit");
    const bool idle = std::ranges::all_of(body, [](const Instruction& instruction) {
      return instruction.leaves_function() || instruction.kind == Kind::Branch || instruction.is("mov") ||
             instruction.has("param");
    });
    if (fails || (idle && (block.successors.empty() || ways[block.successors[0]] == WayOut::AtOnce)))
      ways[index] = WayOut::AtOnce;
    else if (block.predecessors.size() == 1)
      ways[index] = WayOut::AfterWork;
    else
      continue;
    for (const std::uint32_t before : block.predecessors)
      if (blocks[before].successors.size() == 1) work.push_back(before);
  }
  return ways;
}

// Returns, for each block, the successor whose edge was taken out.
std::vector<std::uint32_t> remove_early_exits(Graph& graph, const std::vector<WayOut>& ways) {
  const std::vector<bool> in_loop = nodes_in_loops(graph);
  std::vector<std::uint32_t> removed(graph.size(), kNoNode);
  for (std::uint32_t node = 0; node + 1 < graph.size(); ++node) {
    if (graph[node].size() != 2) continue;
    const WayOut first = ways[graph[node][0]], second = ways[graph[node][1]];
    // What follows a loop is the rest of the program, where the lanes should meet, however short it is.
    if (first == second || (in_loop[node] && std::max(first, second) != WayOut::AtOnce)) continue;
    const auto exit = graph[node].begin() + (first > second ? 0 : 1);
    removed[node] = *exit;
    graph[node].erase(exit);
  }
  // A loop that has lost every way out gets its last one back.
  const Graph backwards = reversed(graph);
  std::vector<bool> reaches_end(graph.size());
  std::vector<std::uint32_t> unused;
  visit_from(backwards, graph.size() - 1, reaches_end, unused);
  for (const bool only_loops : {true, false})
    for (std::uint32_t node = graph.size(); node-- > 0;) {
      if (reaches_end[node] || removed[node] == kNoNode || (only_loops && !in_loop[node])) continue;
      graph[node].push_back(std::exchange(removed[node], kNoNode));
      visit_from(backwards, node, reaches_end, unused);
    }
  return removed;
}

}  // namespace

std::vector<BasicBlock> find_blocks(std::span<const Instruction> code) {
  std::vector<bool> starts(code.size() + 1);
  starts[0] = true;
  for (Pc pc = 0; pc < code.size(); ++pc) {
    if (code[pc].kind == Kind::Branch) starts[code[pc].target] = true;
    if (code[pc].kind == Kind::Branch || code[pc].leaves_function()) starts[pc + 1] = true;
  }
  std::vector<BasicBlock> blocks;
  std::vector<std::uint32_t> block_at(code.size());
  for (Pc pc = 0; pc < code.size(); ++pc) {
    if (starts[pc]) blocks.push_back({.first = pc});
    blocks.back().end = pc + 1;
    block_at[pc] = blocks.size() - 1;
  }
  for (std::uint32_t index = 0; index < blocks.size(); ++index) {
    const Instruction& last = code[blocks[index].end - 1];
    std::vector<std::uint32_t>& successors = blocks[index].successors;
    if (last.is_guarded() || (last.kind != Kind::Branch && !last.leaves_function()))
      successors.push_back(index + 1);
    if (last.kind == Kind::Branch) successors.push_back(block_at[last.target]);
    for (const std::uint32_t successor : successors) blocks[successor].predecessors.push_back(index);
  }
  return blocks;
}

void find_joins(std::span<Instruction> code, const std::vector<BasicBlock>& blocks) {
  const std::uint32_t end = blocks.size();
  Graph graph;
  for (const BasicBlock& block : blocks)
    graph.push_back(block.successors.empty() ? std::vector{end} : block.successors);
  graph.emplace_back();
  const std::vector<std::uint32_t> strict = post_dominators(graph);
  const std::vector<std::uint32_t> removed = remove_early_exits(graph, ways_out(code, blocks));
  const std::vector<std::uint32_t> lenient = post_dominators(graph);
  for (std::uint32_t index = 0; index < end; ++index) {
    Instruction& branch = code[blocks[index].end - 1];
    if (blocks[index].successors.size() != 2) continue;
    branch.exits_early = removed[index] != kNoNode;
    branch.target_exits = removed[index] == blocks[index].successors[1];
    const std::uint32_t join = (branch.exits_early ? strict : lenient)[index];
    branch.join = join < end ? blocks[join].first : kNoPc;
  }
}

}  // namespace warpwalk::ptx
