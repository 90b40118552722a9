#include "core/ptx/reorder.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "core/ptx/dependences.h"

namespace warpwalk::ptx {
namespace {

constexpr std::uint32_t kWindow = 256;  // Instructions considered together, which keeps the work linear.

// What a block may always take beyond the registers that are live at its start.
constexpr std::uint32_t kFewestSpare = 8;

// Nothing may cross it.
bool is_wall(const Instruction& instruction) {
  const bool reads_clock = std::ranges::any_of(instruction.sources(), [](const Operand& source) {
    return source.bank == Bank::Special &&
           (source.special == Special::Clock || source.special == Special::Nanoseconds);
  });
  const bool can_move = instruction.kind == Kind::Compute || instruction.is_access() ||
                        instruction.kind == Kind::Texture || instruction.kind == Kind::Exchange ||
                        instruction.kind == Kind::Marker;
  // Machine code branches within an exact quotient or root.
  const bool branches = is_float(instruction.type) && instruction.has("rn") &&
                        (instruction.is("div") || instruction.is("rcp") || instruction.is("sqrt"));
  return !can_move || reads_clock || branches || instruction.is("bar.warp");
}

struct Node : DependenceNode {
  std::uint32_t earliest = 0;  // The cycle in which it could start.
  bool placed = false;
};

class BlockScheduler {
 public:
  BlockScheduler(std::span<Instruction> code, const std::vector<std::uint32_t>& live_out,
                 const std::vector<std::uint8_t>& weights, std::uint32_t most_live)
      : code_(code), weights_(weights), reads_left_(weights.size()), live_(weights.size()) {
    std::map<std::uint32_t, bool> live;
    const auto note_read = [&](std::uint32_t reg) {
      live[reg] = true;
      ++reads_left_[reg];
    };
    std::ranges::for_each(live_out, note_read);
    for (const Instruction& instruction : std::views::reverse(code)) {
      if (instruction.kind == Kind::Marker) continue;
      for (const Operand& result : instruction.results()) live[result.row] = false;
      for_each_read(instruction, [&](const Operand& operand) { note_read(operand.row); });
    }
    for (const auto& [reg, is_live] : live) set_live(reg, is_live);
    budget_ = std::max(most_live, pressure_ + kFewestSpare);
  }

  void run() {
    for (std::size_t first = 0; first < code_.size();) {
      std::size_t end = first + 1;
      while (end < code_.size() && end - first < kWindow && !is_wall(code_[first]) && !is_wall(code_[end]))
        ++end;
      schedule(code_.subspan(first, end - first));
      first = end;
    }
  }

 private:
  void set_live(std::uint32_t reg, bool is_live) {
    if (live_[reg] != is_live) pressure_ += is_live ? weights_[reg] : -weights_[reg];
    live_[reg] = is_live;
  }

  [[nodiscard]] int registers_added(const Instruction& instruction) const {
    int added = 0;
    for (const Operand& result : instruction.results()) added += live_[result.row] ? 0 : weights_[result.row];
    for_each_read(instruction, [&](const Operand& source) {
      if (reads_left_[source.row] == 1) added -= weights_[source.row];
    });
    return added;
  }

  // The node that can start soonest, and among those the one with the longest chain behind it. The first that
  // is ready may always go; the others only if their results fit.
  [[nodiscard]] std::uint32_t choose(std::span<const Instruction> code, const std::vector<Node>& nodes,
                                     std::uint32_t now) const {
    std::optional<std::uint32_t> best;
    const auto rank = [&](std::uint32_t at) {
      return std::pair(std::max(nodes[at].earliest, now), ~nodes[at].height);
    };
    for (std::uint32_t at = 0; at < nodes.size(); ++at) {
      if (nodes[at].placed || nodes[at].blockers > 0) continue;
      if (code[at].kind == Kind::Marker) return at;
      if (best && rank(at) >= rank(*best)) continue;
      if (!best || pressure_ + registers_added(code[at]) <= std::max(budget_, pressure_)) best = at;
    }
    return *best;
  }

  void schedule(std::span<Instruction> code) {
    std::vector<Node> nodes;
    for (DependenceNode& node : find_dependences(code)) nodes.push_back({std::move(node)});
    std::vector<Instruction> ordered;
    for (std::uint32_t now = 0; ordered.size() < code.size();) {
      const std::uint32_t at = choose(code, nodes, now);
      const std::uint32_t start = std::max(now, nodes[at].earliest);
      if (!code[at].folded) now = start + 1;
      nodes[at].placed = true;
      for (const auto& [next, wait] : nodes[at].edges) {
        --nodes[next].blockers;
        nodes[next].earliest = std::max(nodes[next].earliest, start + wait);
      }
      if (code[at].kind != Kind::Marker)
        for_each_read(code[at],
                      [&](const Operand& operand) { set_live(operand.row, --reads_left_[operand.row] > 0); });
      for (const Operand& result : code[at].results()) set_live(result.row, reads_left_[result.row] > 0);
      ordered.push_back(std::move(code[at]));
    }
    std::ranges::move(ordered, code.begin());
  }

  std::span<Instruction> code_;
  const std::vector<std::uint8_t>& weights_;
  std::uint32_t budget_ = 0, pressure_ = 0;
  std::vector<std::uint32_t> reads_left_;
  std::vector<bool> live_;
};

}  // namespace

void reorder(Body& body, const std::vector<std::uint8_t>& weights, std::uint32_t most_live) {
  const LiveOut live_out = find_live_registers(body);
  for (std::size_t index = 0; index < body.blocks.size(); ++index) {
    const BasicBlock& block = body.blocks[index];
    BlockScheduler(std::span(body.code).subspan(block.first, block.end - block.first), live_out[index],
                   weights, most_live)
        .run();
  }
}

}  // namespace warpwalk::ptx
