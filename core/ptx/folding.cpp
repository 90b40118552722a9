#include "core/ptx/folding.h"

#include <algorithm>

#include "core/ptx/addresses.h"

namespace warpwalk::ptx {
namespace {

bool is_integer(const Instruction& instruction, std::string_view name) {
  return instruction.is(name) && !is_float(instruction.type) && !instruction.has("cc") &&
         !instruction.has("sat");
}
bool is_sum(const Instruction& instruction) {
  return is_integer(instruction, "add") || is_integer(instruction, "sub");
}
bool is_logic(const Instruction& instruction) {
  return instruction.is("and") || instruction.is("or") || instruction.is("xor") || instruction.is("not");
}
bool is_launch_constant(Special special) {
  return (special >= Special::BlockSizeX && special <= Special::BlockSizeZ) ||
         (special >= Special::GridX && special <= Special::GridZ) || special == Special::Frame;
}

class Folder {
 public:
  explicit Folder(Body& body)
      : code_(body.code),
        readers_(body.banks.size()),
        writers_(body.banks.size()),
        absorbed_(code_.size()),
        block_of_(code_.size()) {
    for (Pc pc = 0; pc < code_.size(); ++pc) {
      if (code_[pc].kind == Kind::Marker) continue;
      if (!code_[pc].folded)
        for_each_read(code_[pc], [&](const Operand& operand) { readers_[operand.row].push_back(pc); });
      for (const Operand& result : code_[pc].results()) ++writers_[result.row];
    }
    for (const BasicBlock& block : body.blocks)
      std::fill_n(block_of_.begin() + block.first, block.end - block.first, block.first);
  }

  void run() {
    for (Pc pc = 0; pc < code_.size(); ++pc)
      code_[pc].folded = code_[pc].folded || is_free(pc) || merges_into_readers(pc);
  }

 private:
  [[nodiscard]] bool is_free(Pc pc) const {
    const Instruction& instruction = code_[pc];
    if (instruction.kind == Kind::Marker) return true;
    // A pointer has to be in a register; other parameters are read as operands.
    if (instruction.has("param"))
      return bytes_of(instruction.type) < 8 || !instruction.operands.back().is_literal();
    if (instruction.is_guarded()) return false;
    if (instruction.kind == Kind::Branch) return instruction.target == pc + 1;
    if (instruction.sources().empty()) return false;
    const Operand& source = instruction.sources()[0];
    if (instruction.is("ld")) return instruction.has("const") && source.is_literal();
    if (source.bank == Bank::Special && !is_launch_constant(source.special)) return false;
    if (instruction.is("cvt"))  // Dropping bits, or using a register that holds zero as the upper half.
      return !is_float(instruction.type) && !is_float(instruction.source_type) && !instruction.has("sat") &&
             (bytes_of(instruction.type) <= bytes_of(instruction.source_type) ||
              !is_signed(instruction.source_type));
    if (instruction.is("neg") || instruction.is("abs")) return is_float(instruction.type);
    return instruction.is("mov") || instruction.is("cvta") || instruction.is("ww.array") ||
           instruction.is("not");
  }

  [[nodiscard]] bool is_address_of(const Instruction& reader, const Operand& value) const {
    return reader.is_access() && !reader.sources().empty() && reader.sources()[0].is_register() &&
           reader.sources()[0].row == value.row;
  }

  bool merges_into_readers(Pc pc) {
    const Instruction& instruction = code_[pc];
    if (instruction.kind != Kind::Compute || instruction.result_count != 1 || instruction.is_guarded())
      return false;
    const Operand& value = instruction.operands[0];
    const std::vector<Pc>& readers = readers_[value.row];
    if (readers.empty() || writers_[value.row] != 1) return false;
    const auto all = [&](auto holds) {
      return std::ranges::all_of(readers, [&](Pc at) { return holds(code_[at]); });
    };
    const bool by_literal = instruction.operands.back().is_literal();

    // An address may carry a constant offset.
    if (is_sum(instruction) && by_literal &&
        all([&](const Instruction& reader) { return is_address_of(reader, value); }))
      return true;
    // One instruction widens, scales and adds an index to a pointer.
    const bool scales = instruction.is("mul.wide") || (instruction.is("shl") && by_literal);
    if (scales && absorbed_[pc] == 0 && all(is_sum)) return absorb(readers);
    if (instruction.is("cvt") && !is_float(instruction.source_type) && bytes_of(instruction.type) == 8)
      return all([](const Instruction& reader) {
        return is_sum(reader) || (reader.is("shl") && reader.operands.back().is_literal());
      });

    // Sums and logic take three inputs, and a comparison combines with one predicate.
    if (readers.size() != 1 || block_of_[readers[0]] != block_of_[pc] || absorbed_[pc] != 0 ||
        absorbed_[readers[0]] != 0)
      return false;
    const Instruction& reader = code_[readers[0]];
    const bool merges =
        (is_sum(instruction) && is_sum(reader)) || (is_logic(instruction) && is_logic(reader)) ||
        (instruction.is("setp") && is_logic(reader)) ||
        (instruction.is("and") && by_literal && reader.is("setp") && reader.operands.back().is_literal());
    return merges && absorb(readers);
  }

  bool absorb(const std::vector<Pc>& readers) {
    for (const Pc reader : readers) ++absorbed_[reader];
    return true;
  }

  std::vector<Instruction>& code_;
  std::vector<std::vector<Pc>> readers_;
  std::vector<std::uint32_t> writers_;
  std::vector<std::uint32_t> absorbed_;  // For each instruction, how many others have merged into it.
  std::vector<Pc> block_of_;
};

}  // namespace

void mark_folded(Body& body) {
  fold_related_addresses(body);
  Folder(body).run();
}

}  // namespace warpwalk::ptx
