#include "core/ptx/reorder.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

namespace warpwalk::ptx {
namespace {

constexpr std::uint32_t kWindow = 256;  // Instructions considered together, which keeps the work linear.

// Nothing moves ahead while this many more registers are live than at the block's start.
constexpr std::uint32_t kSpareRegisters = 22;

// Only the proportions matter here; the cycle model takes its latencies from the preset.
std::uint32_t typical_latency(const Instruction& instruction) {
  if (instruction.folded) return 0;
  if (instruction.kind == Kind::Exchange || instruction.has("shared") || instruction.has("const")) return 24;
  if (instruction.kind == Kind::Load || instruction.kind == Kind::Atomic || instruction.kind == Kind::Texture)
    return 200;
  return instruction.has("approx") || instruction.is("div") || instruction.is("rem") || instruction.is("sqrt")
             ? 20
             : 4;
}

bool is_plain_access(const Instruction& instruction) {
  return (instruction.is("ld") || instruction.is("st")) && !instruction.has("volatile") &&
         !instruction.has("relaxed") && !instruction.has("acquire") && !instruction.has("release");
}

// Nothing may cross it.
bool is_wall(const Instruction& instruction) {
  const bool reads_clock = std::ranges::any_of(instruction.sources(), [](const Operand& source) {
    return source.bank == Bank::Special &&
           (source.special == Special::Clock || source.special == Special::Nanoseconds);
  });
  return reads_clock || (instruction.kind >= Kind::Fence && instruction.kind != Kind::Marker) ||
         instruction.is("bar.warp");
}

// What an instruction's place in the order depends on, besides its registers.
struct Ordering {
  enum class Role : std::uint8_t { Free, Reads, Writes, InSequence } role = Role::Free;
  std::uint8_t spaces = 0xff;
  std::optional<std::pair<std::uint64_t, std::uint32_t>>
      base;  // The address register, and which of its values.
  std::int64_t first = 0, end = 0;

  [[nodiscard]] bool conflicts_with(const Ordering& other) const {
    if (role == Role::Free || other.role == Role::Free) return false;
    if (role == Role::InSequence || other.role == Role::InSequence) return true;
    if ((role == Role::Reads && other.role == Role::Reads) || (spaces & other.spaces) == 0) return false;
    return !base || base != other.base || (first < other.end && other.first < end);
  }
};

struct Node {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> later;  // A node, and the cycles that it must wait.
  std::uint32_t blockers = 0, earliest = 0, height = 0;
  bool placed = false;
};

class BlockScheduler {
 public:
  BlockScheduler(std::span<Instruction> code, const std::vector<std::uint32_t>& live_out,
                 const std::vector<std::uint8_t>& weights)
      : code_(code), weights_(weights) {
    std::map<std::uint32_t, bool> live;
    for (const std::uint32_t reg : live_out) live[reg] = true, ++reads_left_[reg];
    for (const Instruction& instruction : std::views::reverse(code)) {
      if (instruction.kind == Kind::Marker) continue;
      for (const Operand& result : instruction.results()) live[result.row] = false;
      for_each_read(instruction,
                    [&](const Operand& operand) { live[operand.row] = true, ++reads_left_[operand.row]; });
    }
    for (const auto& [reg, is_live] : live) set_live(reg, is_live);
    budget_ = pressure_ + kSpareRegisters;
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
    if (std::exchange(live_[reg], is_live) != is_live) pressure_ += is_live ? weights_[reg] : -weights_[reg];
  }

  static Ordering ordering_of(const Instruction& instruction,
                              std::map<std::uint32_t, std::uint32_t>& versions) {
    using Role = Ordering::Role;
    if (instruction.kind == Kind::Marker) return {};
    if (instruction.kind == Kind::Compute)
      return {instruction.has("cc") || instruction.is("addc") || instruction.is("subc") ||
                      instruction.is("madc")
                  ? Role::InSequence
                  : Role::Free};
    if (instruction.is("tex") || instruction.has("nc") || instruction.has("const")) return {};
    if (instruction.kind == Kind::Exchange) return {Role::Writes, 8};
    if (!is_plain_access(instruction)) return {Role::InSequence};
    const Operand& address = instruction.sources()[0];
    if (instruction.has("param") && address.is_literal()) return {};
    Ordering ordering{instruction.kind == Kind::Load ? Role::Reads : Role::Writes};
    ordering.spaces = instruction.has("global")   ? 1
                      : instruction.has("shared") ? 2
                      : instruction.has("local")  ? 4
                                                  : 7;
    if (address.is_register()) ordering.base = {address.row, versions[address.row]};
    ordering.first = static_cast<std::int32_t>(instruction.offset);
    ordering.end = ordering.first + std::int64_t{bytes_of(instruction.type)} * instruction.vector_length();
    return ordering;
  }

  static std::vector<Node> dependencies(std::span<const Instruction> code) {
    std::vector<Node> nodes(code.size());
    std::vector<Ordering> orderings;
    std::map<std::uint32_t, std::uint32_t> versions,
        last_marker;  // A version is the writer's index plus one.
    std::map<std::uint32_t, std::vector<std::uint32_t>> readers;
    for (std::uint32_t at = 0; at < code.size(); ++at) {
      const auto follow = [&](std::uint32_t earlier, std::uint32_t wait) {
        if (earlier == at) return;
        nodes[earlier].later.emplace_back(at, wait);
        ++nodes[at].blockers;
      };
      const bool is_marker = code[at].kind == Kind::Marker;
      orderings.push_back(ordering_of(code[at], versions));
      for (std::uint32_t earlier = 0; earlier < at; ++earlier)
        if (orderings[at].conflicts_with(orderings[earlier])) follow(earlier, 0);
      if (is_marker && last_marker.contains(code[at].call)) follow(last_marker[code[at].call], 0);
      if (is_marker) last_marker[code[at].call] = at;
      for_each_read(code[at], [&](const Operand& operand) {
        if (const std::uint32_t version = versions[operand.row])
          follow(version - 1, is_marker ? 0 : typical_latency(code[version - 1]));
        readers[operand.row].push_back(at);
      });
      for (const Operand& result : code[at].results()) {
        for (const std::uint32_t reader : std::exchange(readers[result.row], {})) follow(reader, 0);
        if (const std::uint32_t version = std::exchange(versions[result.row], at + 1)) follow(version - 1, 0);
      }
    }
    for (std::uint32_t at = code.size(); at-- > 0;) {
      nodes[at].height = code[at].result_count > 0 ? typical_latency(code[at]) : 0;
      for (const auto& [next, wait] : nodes[at].later)
        nodes[at].height = std::max(nodes[at].height, nodes[next].height + wait);
    }
    return nodes;
  }

  // The node that can start soonest, and among those the one with the longest chain behind it.
  [[nodiscard]] std::uint32_t choose(std::span<const Instruction> code, const std::vector<Node>& nodes,
                                     std::uint32_t now) const {
    std::optional<std::uint32_t> best;
    const auto rank = [&](std::uint32_t at) {
      return std::pair(std::max(nodes[at].earliest, now), ~nodes[at].height);
    };
    for (std::uint32_t at = 0; at < nodes.size(); ++at) {
      if (nodes[at].placed || nodes[at].blockers > 0) continue;
      if (code[at].kind == Kind::Marker || pressure_ >= budget_) return at;
      if (!best || rank(at) < rank(*best)) best = at;
    }
    return *best;
  }

  void schedule(std::span<Instruction> code) {
    std::vector<Node> nodes = dependencies(code);
    std::vector<Instruction> ordered;
    for (std::uint32_t now = 0; ordered.size() < code.size();) {
      const std::uint32_t at = choose(code, nodes, now);
      const std::uint32_t start = std::max(now, nodes[at].earliest);
      if (!code[at].folded) now = start + 1;
      nodes[at].placed = true;
      for (const auto& [next, wait] : nodes[at].later) {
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
  std::map<std::uint32_t, std::uint32_t> reads_left_;
  std::map<std::uint32_t, bool> live_;
};

}  // namespace

void reorder(Body& body, const LiveOut& live_out, const std::vector<std::uint8_t>& weights) {
  for (std::size_t index = 0; index < body.blocks.size(); ++index) {
    const BasicBlock& block = body.blocks[index];
    BlockScheduler(std::span(body.code).subspan(block.first, block.end - block.first), live_out[index],
                   weights)
        .run();
  }
}

}  // namespace warpwalk::ptx
