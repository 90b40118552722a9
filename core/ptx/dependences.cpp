#include "core/ptx/dependences.h"

#include <algorithm>
#include <map>
#include <utility>

namespace warpwalk::ptx {
namespace {

// Only the proportions matter here; the cycle model takes its latencies from the preset.
std::uint32_t typical_latency(const Instruction& instruction) {
  if (instruction.folded) return 0;
  if (instruction.kind == Kind::Exchange || instruction.has("shared") || instruction.has("const") ||
      instruction.semantics.is_spill)
    return 24 * instruction.vector_length();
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

bool uses_carry(const Instruction& instruction) {
  return instruction.has("cc") || instruction.is("addc") || instruction.is("subc") || instruction.is("madc");
}

// A warp's exchanges keep their order among themselves, as if they wrote to a space of their own.
constexpr std::uint8_t kGlobalBit = 1, kSharedBit = 2, kLocalBit = 4, kExchangeBit = 8;

std::uint8_t spaces_of(const Instruction& access) {
  if (access.has("global")) return kGlobalBit;
  if (access.has("shared")) return kSharedBit;
  if (access.has("local")) return kLocalBit;
  return kGlobalBit | kSharedBit | kLocalBit;
}

// For each register, the position of its last writer plus one; 0 before the first.
using Versions = std::map<std::uint32_t, std::uint32_t>;

// What an instruction's place in the order depends on, besides its registers.
struct Ordering {
  enum class Role : std::uint8_t { Free, Reads, Writes, InSequence } role = Role::Free;
  std::uint8_t spaces = 0;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> base;  // The address register and its version.
  std::int64_t first = 0, end = 0;                              // Bytes from the base.

  [[nodiscard]] bool conflicts_with(const Ordering& other) const {
    if (role == Role::Free || other.role == Role::Free) return false;
    if (role == Role::InSequence || other.role == Role::InSequence) return true;
    if ((role == Role::Reads && other.role == Role::Reads) || (spaces & other.spaces) == 0) return false;
    return !base || base != other.base || (first < other.end && other.first < end);
  }
};

Ordering ordering_of(const Instruction& instruction, Versions& versions) {
  using Role = Ordering::Role;
  if (instruction.kind == Kind::Marker) return {};
  if (instruction.semantics.async != Async::None)
    return {Role::InSequence};  // No access may pass a wait for copies.
  if (instruction.kind == Kind::Compute) return {uses_carry(instruction) ? Role::InSequence : Role::Free};
  if (instruction.is("tex") || instruction.has("nc") || instruction.has("const")) return {};
  if (instruction.kind == Kind::Exchange) return {Role::Writes, kExchangeBit};
  if (!is_plain_access(instruction)) return {Role::InSequence};
  const Operand& address = instruction.sources()[0];
  if (instruction.has("param") && address.is_literal()) return {};
  Ordering ordering{instruction.kind == Kind::Load ? Role::Reads : Role::Writes, spaces_of(instruction)};
  if (address.is_register()) ordering.base = {address.row, versions[address.row]};
  ordering.first = static_cast<std::int32_t>(instruction.offset);
  if (instruction.semantics.is_spill) {
    ordering.base = {kNoPc, 0};
    ordering.first = static_cast<std::int64_t>(address.value);
  }
  ordering.end = ordering.first + std::int64_t{bytes_of(instruction.type)} * instruction.vector_length();
  return ordering;
}

void measure_heights(std::span<const Instruction> code, std::vector<DependenceNode>& nodes) {
  for (std::size_t at = code.size(); at-- > 0;) {
    nodes[at].height = code[at].result_count > 0 ? typical_latency(code[at]) : 0;
    for (const auto& [later, wait] : nodes[at].edges)
      nodes[at].height = std::max(nodes[at].height, nodes[later].height + wait);
  }
}

}  // namespace

std::vector<DependenceNode> find_dependences(std::span<const Instruction> code) {
  std::vector<DependenceNode> nodes(code.size());
  std::vector<Ordering> orderings;
  Versions versions;
  std::map<std::uint32_t, std::uint32_t> last_marker;           // By variable.
  std::map<std::uint32_t, std::vector<std::uint32_t>> readers;  // Of each register's present version.
  for (std::uint32_t at = 0; at < code.size(); ++at) {
    const auto follow = [&](std::uint32_t earlier, std::uint32_t wait) {
      if (earlier == at) return;
      nodes[earlier].edges.push_back({at, wait});
      ++nodes[at].blockers;
    };
    orderings.push_back(ordering_of(code[at], versions));
    for (std::uint32_t earlier = 0; earlier < at; ++earlier)
      if (orderings[at].conflicts_with(orderings[earlier])) follow(earlier, 0);
    const bool is_marker = code[at].kind == Kind::Marker;
    if (is_marker) {
      const std::uint32_t variable = code[at].table_index;
      if (last_marker.contains(variable)) follow(last_marker[variable], 0);
      last_marker[variable] = at;
    }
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
  measure_heights(code, nodes);
  return nodes;
}

}  // namespace warpwalk::ptx
