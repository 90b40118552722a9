#include "core/narration/shown_opcode.h"

#include <utility>

namespace warpwalk {

std::string_view shown_opcode(const ptx::Instruction& instruction) {
  constexpr std::pair<std::string_view, std::string_view> kHalves[] = {
      {"cp.async.bulk.read.", "cp.async.bulk"}, {"cp.async.bulk.write.", "cp.async.bulk"},
      {"cp.async.ca.global.", "cp.async"},      {"cp.async.cg.global.", "cp.async"},
      {"cp.async.shared.", "cp.async"},         {"wgmma.fetch.", "wgmma.mma_async"}};
  for (const auto& [half, whole] : kHalves)
    if (instruction.opcode.starts_with(half)) return whole;
  return instruction.opcode;
}

}  // namespace warpwalk
