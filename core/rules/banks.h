// How many turns of the banks one warp's access to shared memory takes.
#pragma once

#include <array>

#include "core/preset/preset.h"
#include "core/rules/footprint.h"

namespace warpwalk {

// Lanes that want one word share a pass, except in an atomic, where they take turns.
unsigned bank_passes(const Footprint& footprint, const BankRule& rule, AccessKind kind);

// The passes that the same lanes and word size would take with no conflict; never above bank_passes().
unsigned least_bank_passes(const Footprint& footprint, const BankRule& rule, AccessKind kind);

constexpr unsigned bank_of(Address address, const BankRule& rule) {
  return address >> std::countr_zero(rule.interleave_bytes) & (rule.count - 1);
}

struct BankDetail {
  unsigned passes = 0;
  // For the first word of each active lane. Passes count from 0 over the whole access.
  std::array<std::uint8_t, kMaxLanes> bank{};
  std::array<std::uint16_t, kMaxLanes> pass{};
};

BankDetail bank_detail(const Footprint& footprint, const BankRule& rule, AccessKind kind);

}  // namespace warpwalk
