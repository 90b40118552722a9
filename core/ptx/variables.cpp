#include "core/ptx/variables.h"

#include <algorithm>
#include <map>
#include <set>

namespace warpwalk::ptx {
namespace {

using Places = std::map<std::uint32_t, Operand>;  // By variable.

bool same_place(const Operand& a, const Operand& b) {
  return a.bank == b.bank && a.row == b.row && a.value == b.value;
}

// The compiler reuses a register without saying that the variable in it has gone.
void forget_overwritten(const Instruction& instruction, Places& places) {
  for (const Operand& result : instruction.results())
    std::erase_if(places, [&](const auto& entry) { return same_place(entry.second, result); });
}

void apply_marker(const Instruction& instruction, Places& places) {
  if (instruction.kind != Kind::Marker || instruction.opcode == kStepMarker) return;
  if (instruction.operands.empty())
    places.erase(instruction.table_index);
  else
    places[instruction.table_index] = instruction.operands[0];
}

// A variable has a place at a block's start if every way there agrees on it.
std::vector<std::optional<Places>> places_at_block_starts(const Body& body) {
  std::vector<std::optional<Places>> at_start(body.blocks.size());
  at_start[0].emplace();
  for (std::set<std::uint32_t> work = {0}; !work.empty();) {
    const std::uint32_t index = work.extract(work.begin()).value();
    Places places = *at_start[index];
    for (Pc pc = body.blocks[index].first; pc < body.blocks[index].end; ++pc) {
      apply_marker(body.code[pc], places);
      forget_overwritten(body.code[pc], places);
    }
    for (const std::uint32_t next : body.blocks[index].successors) {
      const auto disagrees = [&](const auto& entry) {
        const auto ours = places.find(entry.first);
        return ours == places.end() || !same_place(ours->second, entry.second);
      };
      if (!at_start[next])
        at_start[next] = places;
      else if (std::erase_if(*at_start[next], disagrees) == 0)
        continue;
      work.insert(next);
    }
  }
  return at_start;
}

// Lanes may wait in the others, so what follows those is passed only as the next instruction issues. A plain
// barrier is an exception for the end of its own statement.
bool is_done_at_issue(const Instruction& instruction, bool is_first_note) {
  if (instruction.kind == Kind::Barrier || instruction.kind == Kind::Exchange)
    return instruction.result_count == 0 && is_first_note;
  return instruction.kind != Kind::Call;
}

// `previous` is the last instruction before the marker in its block, if there is one.
void add_note(const Instruction& marker, Pc next, const Instruction* previous, const Places& places,
              SourceTables& tables) {
  const bool is_first = tables.notes.empty() || tables.notes.back().pc + 1 < next ||
                        (tables.notes.back().pc < next && !tables.notes.back().follows);
  const bool follows = previous != nullptr && is_done_at_issue(*previous, is_first);
  const auto is_same = [](const auto& a, const auto& b) {
    return a.first == b.first && same_place(a.second, b.second);
  };
  if (tables.note_places.empty() || !std::ranges::equal(tables.note_places.back(), places, is_same))
    tables.note_places.emplace_back(places.begin(), places.end());
  tables.notes.push_back({marker.table_index, follows ? next - 1 : next, follows,
                          marker.operands.empty() ? Operand{} : marker.operands[0],
                          static_cast<std::uint32_t>(tables.note_places.size() - 1)});
}

}  // namespace

SourceTables extract_markers(Body& body) {
  const std::vector<std::optional<Places>> at_start = places_at_block_starts(body);
  SourceTables tables;
  std::vector<VariableRange>& ranges = tables.variables;
  std::map<std::uint32_t, std::size_t> latest_range;
  std::vector<Instruction> code;
  std::vector<Pc> moved_to(body.code.size());
  for (std::size_t index = 0; index < body.blocks.size(); ++index) {
    Places places = at_start[index].value_or(Places{});
    for (Pc old = body.blocks[index].first; old < body.blocks[index].end; ++old) {
      const Pc pc = moved_to[old] = code.size();
      apply_marker(body.code[old], places);
      if (body.code[old].opcode == kStepMarker)
        add_note(body.code[old], pc, pc > moved_to[body.blocks[index].first] ? &code.back() : nullptr, places,
                 tables);
      if (body.code[old].kind == Kind::Marker) continue;
      code.push_back(std::move(body.code[old]));
      for (const auto& [variable, place] : places) {
        const auto [latest, is_new] = latest_range.try_emplace(variable);
        if (is_new || ranges[latest->second].end != pc || !same_place(ranges[latest->second].place, place)) {
          latest->second = ranges.size();
          ranges.push_back({variable, pc, pc, place});
        }
        ranges[latest->second].end = pc + 1;
      }
      forget_overwritten(code.back(), places);
    }
  }
  body.replace_code(std::move(code), moved_to);
  std::erase_if(tables.notes, [&](const StepNote& note) { return note.pc >= body.code.size(); });
  return tables;
}

}  // namespace warpwalk::ptx
