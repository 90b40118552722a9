#include "core/compare/rule_words.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"

namespace warpwalk {

std::string coalescing_rule(const Preset& preset, AccessKind kind) {
  const CoalescingRule& rule = preset.coalescing;
  const std::uint32_t bytes = kind == AccessKind::Load ? rule.load_bytes : rule.store_bytes;
  if (rule.kind == CoalescingKind::Strict)
    return fmt::format(
        "merges 16 lanes only if they take an aligned run of words in order, and otherwise moves {} bytes "
        "for each lane",
        bytes);
  if (rule.kind == CoalescingKind::Shrinking)
    return "merges each 16 lanes in any order, with one transaction for each 128-byte segment that they "
           "touch";
  return fmt::format("makes one transaction for each {}-byte {} that a warp's {} lanes touch", bytes,
                     bytes == 32 ? "sector" : "line", preset.multiprocessor.warp_width);
}

std::string bank_rule(const Preset& preset) {
  const BankRule& rule = preset.banks;
  return fmt::format(
      "serves {} lanes, {} at a time, from {} banks of {} bytes{}", preset.multiprocessor.warp_width,
      std::min(rule.group_lanes, preset.multiprocessor.warp_width), rule.count, rule.width_bytes,
      rule.broadcasts_every_word ? "" : ", and can broadcast only one word in a pass");
}

std::string warp_rule(const Preset& preset) {
  return fmt::format("runs {} lanes with each instruction", preset.multiprocessor.warp_width);
}

std::string l1_rule(const Preset& preset) {
  return fmt::format("has an L1 of up to {} that fetches {} bytes at a time",
                     format_bytes(preset.memory.l1.bytes), preset.memory.l1.sector_bytes);
}

}  // namespace warpwalk
