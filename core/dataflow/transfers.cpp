#include "core/dataflow/transfers.h"

#include "core/exec/fragments.h"

namespace warpwalk::dataflow {
namespace {

struct TransferList {
  const Issue& issue;
  std::vector<Transfer>& transfers;
  unsigned first_operand;

  void add(Address pointer, unsigned bytes, unsigned lane, unsigned nth_register, unsigned shift = 0,
           const Block* owner = nullptr) const {
    if (first_operand + nth_register >= issue.instruction->operands.size()) return;
    transfers.push_back({pointer, static_cast<std::uint8_t>(bytes), static_cast<std::uint8_t>(lane),
                         static_cast<std::uint8_t>(first_operand + nth_register),
                         static_cast<std::uint8_t>(shift), owner});
  }

  void add_vectors() const {
    const unsigned bytes = ptx::bytes_of(issue.instruction->type);
    for (const Access& access : issue.accesses)
      for (const unsigned lane : access.footprint.active)
        for (unsigned at = 0; at * bytes < access.footprint.bytes; ++at)
          add(access.pointer[lane] + Address{at} * bytes, bytes, lane, at, 0, access.owner);
  }

  void add_texels(const Arrays& arrays) const {
    for (const Access& access : issue.accesses)
      for (const unsigned lane : access.footprint.active) {
        const ArrayId array = arrays.target_of(access.pointer[lane]).array;
        const unsigned bytes = array == kNoArray ? 4 : size_of(arrays[array].scalar_of(0));
        const unsigned texel = array == kNoArray || arrays[array].leaves.size() == 1
                                   ? access.footprint.bytes
                                   : arrays[array].element_bytes;
        for (unsigned channel = 0; channel < 4 && channel * bytes < texel; ++channel)
          add(access.pointer[lane] + Address{channel} * bytes, bytes, lane, channel);
      }
  }

  // The accesses go through a fragment's elements in order.
  void add_fragments() const {
    const unsigned bytes = ptx::bytes_of(issue.instruction->type);
    unsigned first = 0;
    for (const Access& access : issue.accesses) {
      for (const unsigned lane : access.footprint.active)
        for (unsigned at = 0; at < access.footprint.bytes; at += bytes)
          add(access.pointer[lane] + at, bytes, lane, (first + at) / 4, (first + at) % 4 * 8);
      first += access.footprint.bytes;
    }
  }

  // A lane names a row of eight halves, which four other lanes hold, or eight where it is transposed.
  void add_matrix_rows() const {
    const bool transposes = issue.instruction->has("trans");
    for (const Access& access : issue.accesses)
      for (const unsigned lane : access.footprint.active)
        for (unsigned at = 0; at < 8; ++at) {
          const unsigned row = transposes ? at : lane % 8, column = transposes ? lane % 8 : at;
          add(access.pointer[lane] + Address{2} * at, 2,
              lane / kFragmentLanes * kFragmentLanes + 4 * row + column / 2, lane % kFragmentLanes / 8,
              column % 2 * 16);
        }
  }
};

}  // namespace

void list_transfers(const Issue& issue, const Arrays& arrays, std::vector<Transfer>& transfers) {
  transfers.clear();
  if (issue.accesses.empty() || issue.accesses[0].issuer) return;
  const ptx::Instruction& instruction = *issue.instruction;
  const bool loads = issue.accesses.front().kind == AccessKind::Load;
  const std::string_view name = instruction.form->name;
  const unsigned coordinates = instruction.has("1d")                             ? 1
                               : instruction.has("2d") || instruction.has("a1d") ? 2
                                                                                 : 4;
  const unsigned address_operands = instruction.kind == ptx::Kind::Texture ? 1 + coordinates : 1;
  const TransferList list{issue, transfers, loads ? 0 : instruction.result_count + address_operands};
  if (instruction.kind == ptx::Kind::Texture && !instruction.has("b"))  // A surface moves plain bytes.
    list.add_texels(arrays);
  else if (name.starts_with("wmma"))
    list.add_fragments();
  else if (name.ends_with("matrix"))
    list.add_matrix_rows();
  else
    list.add_vectors();
}

}  // namespace warpwalk::dataflow
