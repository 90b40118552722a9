#include "core/ptx/registers.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <queue>

namespace warpwalk::ptx {
namespace {

constexpr std::uint32_t kNoBlock = ~0U;
constexpr std::size_t kShortestSpill = 4;  // Instructions. A shorter life frees no register.

// Walks each block backwards, telling `visit` the instruction and whether each register is live after it, and
// `change` of each register that becomes live or dead.
template <class Change, class Visit>
void walk_live_sets(const Body& body, const LiveOut& live_out, Change change, Visit visit) {
  std::vector<bool> live(body.banks.size());
  std::vector<std::uint32_t> touched;
  const auto set = [&](std::uint32_t reg, bool value) {
    if (live[reg] == value) return;
    live[reg] = value;
    if (value) touched.push_back(reg);
    change(reg, value);
  };
  for (std::size_t index = 0; index < body.blocks.size(); ++index) {
    for (const std::uint32_t reg : live_out[index]) set(reg, true);
    for (Pc pc = body.blocks[index].end; pc-- > body.blocks[index].first;) {
      const Instruction& instruction = body.code[pc];
      if (instruction.kind == Kind::Marker) continue;
      visit(pc, live);
      if (!instruction.keeps_old_results())
        for (const Operand& result : instruction.results()) set(result.row, false);
      for_each_read(instruction, [&](const Operand& operand) { set(operand.row, true); });
    }
    for (const std::uint32_t reg : touched) set(reg, false);
    touched.clear();
  }
}

struct Lifetime {
  Pc first = kNoPc, last = 0;
  void cover(Pc pc) {
    first = std::min(first, pc);
    last = std::max(last, pc);
  }
};

std::vector<Lifetime> lifetimes(const Body& body, const LiveOut& live_out, const SourceTables& tables) {
  std::vector<Lifetime> lives(body.banks.size());
  for (Pc pc = 0; pc < body.code.size(); ++pc) {
    for (const Operand& result : body.code[pc].results()) lives[result.row].cover(pc);
    for_each_read(body.code[pc], [&](const Operand& operand) { lives[operand.row].cover(pc); });
  }
  for (std::size_t index = 0; index < body.blocks.size(); ++index)
    for (const std::uint32_t reg : live_out[index]) {
      lives[reg].cover(body.blocks[index].end - 1);
      // Only a jump backwards can bring a value to a point before all those covered so far.
      for (const std::uint32_t next : body.blocks[index].successors)
        if (next <= index) lives[reg].cover(body.blocks[next].first);
    }
  for (const StepNote& note : tables.notes) {
    if (note.value.is_register()) lives[note.value.row].cover(note.pc);
    for (const auto& [variable, place] : tables.note_places[note.places])
      if (place.is_register()) lives[place.row].cover(note.pc);
  }
  for (const VariableRange& range : tables.variables) {
    if (!range.place.is_register()) continue;
    lives[range.place.row].cover(range.first);
    lives[range.place.row].cover(range.end - 1);
  }
  return lives;
}

// The accesses that spilling each register would add, with those in loops counted several times over. A
// register that an asynchronous instruction writes cannot be spilled.
std::vector<double> spill_costs(const Body& body) {
  constexpr double kTurnsOfALoop = 8;
  std::vector<int> deeper(body.code.size() + 1);
  for (Pc pc = 0; pc < body.code.size(); ++pc)
    if (body.code[pc].kind == Kind::Branch && body.code[pc].target <= pc) {
      ++deeper[body.code[pc].target];
      --deeper[pc + 1];
    }
  std::vector<double> costs(body.banks.size());
  int depth = 0;
  for (Pc pc = 0; pc < body.code.size(); ++pc) {
    const Instruction& instruction = body.code[pc];
    depth += deeper[pc];
    if (instruction.kind == Kind::Marker) continue;
    const double each = std::pow(kTurnsOfALoop, std::min(depth, 6));
    const bool stays = instruction.semantics.async != Async::None;
    for_each_read(instruction, [&](const Operand& operand) { costs[operand.row] += each; });
    for (const Operand& result : instruction.results())
      costs[result.row] += stays ? std::numeric_limits<double>::infinity() : each;
  }
  return costs;
}

}  // namespace

LiveOut find_live_registers(const Body& body) {
  const std::size_t count = body.banks.size();
  std::vector<std::vector<std::uint32_t>> read_first_in(count), written_in(count);
  for (std::uint32_t index = 0; index < body.blocks.size(); ++index) {
    const auto noted = [&](const std::vector<std::uint32_t>& blocks) {
      return !blocks.empty() && blocks.back() == index;
    };
    for (Pc pc = body.blocks[index].first; pc < body.blocks[index].end; ++pc) {
      const Instruction& instruction = body.code[pc];
      if (instruction.kind == Kind::Marker) continue;
      for_each_read(instruction, [&](const Operand& operand) {
        if (!noted(written_in[operand.row]) && !noted(read_first_in[operand.row]))
          read_first_in[operand.row].push_back(index);
      });
      for (const Operand& result : instruction.results())
        if (!instruction.keeps_old_results() && !noted(written_in[result.row]))
          written_in[result.row].push_back(index);
    }
  }
  // Each register is followed backwards from its reads, so the work is in proportion to the answer.
  LiveOut live_out(body.blocks.size());
  std::vector<std::uint32_t> stops(body.blocks.size(), kNoBlock);
  for (std::uint32_t reg = 0; reg < count; ++reg) {
    for (const std::uint32_t index : written_in[reg]) stops[index] = reg;
    for (std::vector<std::uint32_t> work = std::move(read_first_in[reg]); !work.empty();) {
      const std::uint32_t index = work.back();
      work.pop_back();
      for (const std::uint32_t before : body.blocks[index].predecessors) {
        if (!live_out[before].empty() && live_out[before].back() == reg) continue;
        live_out[before].push_back(reg);
        if (stops[before] != reg) work.push_back(before);
      }
    }
  }
  return live_out;
}

void mark_unused_results(Body& body, const LiveOut& live_out) {
  walk_live_sets(
      body, live_out, [](std::uint32_t, bool) {},
      [&](Pc pc, const std::vector<bool>& live) {
        body.code[pc].result_unused = std::ranges::none_of(
            body.code[pc].results(), [&](const Operand& result) { return live[result.row]; });
      });
}

std::vector<std::uint8_t> machine_weights(const Body& body) {
  std::vector<std::uint32_t> writers(body.banks.size());
  for (const Instruction& instruction : body.code)
    for (const Operand& result : instruction.results()) ++writers[result.row];
  std::vector<std::uint8_t> weights(body.banks.size());
  std::vector<bool> is_constant(body.banks.size()), is_short_address(body.banks.size());
  for (const Instruction& instruction : body.code) {
    bool constant = instruction.folded || instruction.has("param");
    for_each_read(instruction,
                  [&](const Operand& operand) { constant = constant && is_constant[operand.row]; });
    for (const Operand& result : instruction.results())
      is_constant[result.row] = constant && writers[result.row] == 1;
    const bool on_chip = instruction.has("shared") || instruction.has("local") || instruction.has("const");
    if (on_chip && instruction.kind != Kind::Compute && !instruction.sources().empty() &&
        instruction.sources()[0].is_register())
      is_short_address[instruction.sources()[0].row] = true;
  }
  for (std::size_t reg = 0; reg < weights.size(); ++reg)
    if (!is_constant[reg] && !body.needs_no_register[reg] && body.banks[reg] != Bank::Predicate)
      weights[reg] = body.banks[reg] == Bank::Wide && !is_short_address[reg] ? 2 : 1;
  return weights;
}

std::uint32_t peak_pressure(const Body& body, const LiveOut& live_out,
                            const std::vector<std::uint8_t>& weights) {
  std::uint32_t now = 0, peak = 0;
  walk_live_sets(
      body, live_out, [&](std::uint32_t reg, bool live) { now += live ? weights[reg] : -weights[reg]; },
      [&](Pc, const std::vector<bool>&) { peak = std::max(peak, now); });
  return peak;
}

std::vector<bool> choose_spills(const Body& body, const LiveOut& live_out,
                                const std::vector<std::uint8_t>& weights, std::uint32_t most) {
  // Places are counted in the order of the walk, so a register's life is a few runs of them.
  std::vector<std::vector<std::pair<std::size_t, std::size_t>>> lives(weights.size());
  std::vector<std::uint32_t> pressure;
  std::uint32_t now = 0;
  walk_live_sets(
      body, live_out,
      [&](std::uint32_t reg, bool live) {
        now += live ? weights[reg] : -weights[reg];
        if (live)
          lives[reg].emplace_back(pressure.size(), 0);
        else
          lives[reg].back().second = pressure.size();
      },
      [&](Pc, const std::vector<bool>&) { pressure.push_back(now); });
  std::vector<double> cost = spill_costs(body);
  std::vector<std::uint32_t> order;
  for (std::uint32_t reg = 0; reg < weights.size(); ++reg) {
    std::size_t length = 0;
    for (const auto& [first, end] : lives[reg]) length += end - first;
    if (weights[reg] == 0 || length < kShortestSpill || std::isinf(cost[reg])) continue;
    cost[reg] /= static_cast<double>(length);
    order.push_back(reg);
  }
  std::ranges::stable_sort(order, {}, [&](std::uint32_t reg) { return cost[reg]; });
  std::vector<bool> spilled(weights.size());
  for (const std::uint32_t reg : order) {
    const auto places = [&](const auto& run) {
      return std::span(pressure).subspan(run.first, run.second - run.first);
    };
    spilled[reg] = std::ranges::any_of(lives[reg], [&](const auto& run) {
      return std::ranges::any_of(places(run), [&](std::uint32_t live) { return live > most; });
    });
    if (!spilled[reg]) continue;
    for (const auto& run : lives[reg])
      for (std::uint32_t& live : places(run)) live -= weights[reg];
  }
  return spilled;
}

std::array<std::uint32_t, kRegisterBanks> allocate_rows(Body& body, const LiveOut& live_out,
                                                        SourceTables& tables) {
  const std::vector<Lifetime> lives = lifetimes(body, live_out, tables);
  std::vector<std::uint32_t> order(lives.size()), row_of(lives.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t reg) { return lives[reg].first; });

  using Tenancy = std::pair<Pc, std::uint32_t>;  // Until when, and which row.
  std::array<std::priority_queue<Tenancy, std::vector<Tenancy>, std::greater<>>, kRegisterBanks> taken;
  for (const std::uint32_t reg : order) {
    if (lives[reg].first == kNoPc) break;
    auto& rows = taken[static_cast<unsigned>(body.banks[reg])];
    const bool reuses = !rows.empty() && rows.top().first < lives[reg].first;
    row_of[reg] = reuses ? rows.top().second : rows.size();
    if (reuses) rows.pop();
    rows.emplace(lives[reg].last, row_of[reg]);
  }

  const auto place = [&](Operand& operand) {
    if (operand.is_register()) operand.row = row_of[operand.row];
  };
  for (Instruction& instruction : body.code) {
    place(instruction.guard);
    std::ranges::for_each(instruction.operands, place);
  }
  for (VariableRange& range : tables.variables) place(range.place);
  for (StepNote& note : tables.notes) place(note.value);
  for (VariablePlaces& places : tables.note_places)
    for (auto& [variable, operand] : places) place(operand);
  std::array<std::uint32_t, kRegisterBanks> counts{};
  for (unsigned bank = 0; bank < kRegisterBanks; ++bank) counts[bank] = taken[bank].size();
  return counts;
}

}  // namespace warpwalk::ptx
