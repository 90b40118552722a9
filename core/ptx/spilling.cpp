#include "core/ptx/spilling.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace warpwalk::ptx {
namespace {

// Between blocks each register has one home. Within a block, the value that is needed last makes room.
class Spiller {
 public:
  Spiller(const Body& body, const SpillPlan& plan, Function& layout, FormLookup find_form)
      : body_(body), plan_(plan), layout_(layout), find_form_(find_form), values_(body.banks.size()) {
    for (const Instruction& instruction : body.code)
      for (const Operand& operand : instruction.operands) {
        if (!operand.is_register()) continue;
        values_[operand.row].operand = {.bank = operand.bank, .row = operand.row, .id = operand.id};
        values_[operand.row].stays |= instruction.semantics.async != Async::None;
      }
  }

  void add_block(const BasicBlock& block, const std::vector<std::uint32_t>& live_out) {
    find_uses(block, live_out);
    const Instruction& last = body_.code[block.end - 1];
    const bool jumps = last.kind == Kind::Branch || last.leaves_function();
    for (Pc pc = block.first; pc < block.end - jumps; ++pc) add_instruction(body_.code[pc]);
    for (const std::uint32_t reg : live_out)
      if (is_at_home_in_memory(reg)) evict(reg, last);
    for (const std::uint32_t reg : live_out)
      if (!is_at_home_in_memory(reg)) fill(reg, last);
    if (jumps) add_instruction(last);
  }

  std::vector<Instruction> code;

 private:
  struct Value {
    Operand operand;
    bool stays = false;
    std::optional<std::uint32_t> place;  // In the frame.
  };

  [[nodiscard]] bool is_at_home_in_memory(std::uint32_t reg) const {
    return plan_.in_memory[reg] && !values_[reg].stays;
  }

  // A guarded write keeps some lanes' old values, so it reads them too.
  template <class Visit>
  void for_each_need(const Instruction& instruction, Visit visit) const {
    const auto if_weighty = [&](const Operand& operand) {
      if (plan_.weights[operand.row] != 0) visit(operand.row);
    };
    for_each_read(instruction, if_weighty);
    if (instruction.keeps_old_results()) std::ranges::for_each(instruction.results(), if_weighty);
  }

  void find_uses(const BasicBlock& block, const std::vector<std::uint32_t>& live_out) {
    uses_.clear();
    held_.clear();
    for (const std::uint32_t reg : live_out)
      if (plan_.weights[reg] != 0) uses_[reg] = {block.end + is_at_home_in_memory(reg)};
    for (Pc pc = block.end; pc-- > block.first;) {
      if (body_.code[pc].kind == Kind::Marker) continue;
      for (const Operand& result : body_.code[pc].results()) uses_[result.row].push_back(kNoPc);
      for_each_need(body_.code[pc], [&](std::uint32_t reg) { uses_[reg].push_back(pc); });
    }
    for (const auto& [reg, uses] : uses_)
      if (next_use(reg) != kNoPc && !is_at_home_in_memory(reg)) held_[reg] = true;
  }

  [[nodiscard]] Pc next_use(std::uint32_t reg) const {
    const std::vector<Pc>& uses = uses_.at(reg);
    return uses.empty() ? kNoPc : uses.back();
  }

  void add_instruction(const Instruction& instruction) {
    if (instruction.kind == Kind::Marker) return code.push_back(instruction);
    for_each_need(instruction, [&](std::uint32_t reg) { fill(reg, instruction); });
    for_each_need(instruction, [&](std::uint32_t reg) { uses_[reg].pop_back(); });
    code.push_back(instruction);
    for (const Operand& result : instruction.results()) {
      uses_[result.row].pop_back();
      if (plan_.weights[result.row] != 0) held_[result.row] = true;
    }
    std::erase_if(held_, [&](const auto& held) { return next_use(held.first) == kNoPc; });
    if (instruction.kind != Kind::Branch && !instruction.leaves_function()) make_room(instruction);
  }

  void make_room(const Instruction& beside) {
    for (;;) {
      std::uint32_t taken = 0;
      std::optional<std::uint32_t> latest;
      for (const auto& [reg, is_changed] : held_) {
        taken += plan_.weights[reg];
        if (!values_[reg].stays && (!latest || next_use(reg) > next_use(*latest))) latest = reg;
      }
      if (taken <= plan_.room || !latest) return;
      evict(*latest, beside);
    }
  }

  void evict(std::uint32_t reg, const Instruction& beside) {
    if (const auto held = held_.extract(reg); held && held.mapped()) add_access(Kind::Store, reg, beside);
  }

  void fill(std::uint32_t reg, const Instruction& beside) {
    if (plan_.weights[reg] != 0 && held_.try_emplace(reg, false).second) add_access(Kind::Load, reg, beside);
  }

  void add_access(Kind kind, std::uint32_t reg, const Instruction& beside) {
    Operand value = values_[reg].operand;
    std::optional<std::uint32_t>& place = values_[reg].place;
    const std::uint32_t bytes = value.bank == Bank::Wide ? 8 : 4;
    if (!place) {
      place = round_up(layout_.frame_bytes, bytes);
      layout_.frame_bytes = *place + bytes;
    }
    const bool loads = kind == Kind::Load;
    const std::string_view name = loads ? "ld" : "st", type = bytes == 8 ? "b64" : "b32";
    value.type = type_named(type);
    const Operand address{
        .bank = Bank::Special, .special = Special::Frame, .type = Type::U64, .value = *place};
    Instruction made{.form = find_form_(name, type), .kind = kind, .type = value.type, .result_count = loads};
    made.operands = {loads ? value : address, loads ? address : value};
    made.semantics.is_spill = true;
    made.opcode = fmt::format("{}.local.{}", name, type);
    made.text = fmt::format("[spill+{}]", *place);
    std::tie(made.ptx_line, made.file, made.line) = std::tie(beside.ptx_line, beside.file, beside.line);
    code.push_back(std::move(made));
  }

  const Body& body_;
  const SpillPlan& plan_;
  Function& layout_;
  FormLookup find_form_;
  std::vector<Value> values_;                      // By register.
  std::map<std::uint32_t, std::vector<Pc>> uses_;  // In this block, the next one last. A write is kNoPc.
  std::map<std::uint32_t, bool> held_;             // Those in registers, and whether memory's copy is stale.
};

}  // namespace

std::uint32_t insert_spills(Body& body, const LiveOut& live_out, const SpillPlan& plan, Function& layout,
                            FormLookup find_form) {
  const std::uint32_t bytes_before = layout.frame_bytes;
  Spiller spiller(body, plan, layout, find_form);
  std::vector<Pc> moved_to(body.code.size());
  for (std::size_t index = 0; index < body.blocks.size(); ++index) {
    moved_to[body.blocks[index].first] = spiller.code.size();
    spiller.add_block(body.blocks[index], live_out[index]);
  }
  body.replace_code(std::move(spiller.code), moved_to);
  body.frame_alignment = std::max(body.frame_alignment, 8U);
  layout.frame_bytes = round_up(layout.frame_bytes, 8);
  return layout.frame_bytes - bytes_before;
}

}  // namespace warpwalk::ptx
