// An instruction bound to the function that carries it out.
#pragma once

#include <array>
#include <vector>

#include "core/base/small_float.h"
#include "core/ptx/program.h"

namespace warpwalk {

struct Context;
struct Step;
using Handler = void (*)(Context&, const Step&);

// The machine code that one PTX instruction turns into.
struct Cost {
  ptx::Unit unit = ptx::Unit::Int;
  std::uint16_t slots = 1;             // Instructions issued.
  std::uint16_t chain = 1;             // How many of those on `unit` depend on each other in a row.
  std::uint16_t special = 0;           // How many more in that row use the special-function unit.
  std::uint16_t float_operations = 0;  // For each lane.
  std::uint16_t turns = 1;             // That each of the instructions takes on the unit.
  bool branches = false;  // They include a branch, so no other work of the warp goes between them.
};
inline constexpr Cost kIntCost{ptx::Unit::Int};
inline constexpr Cost kFloatCost{ptx::Unit::Fp32, 1, 1, 0, 1};
inline constexpr Cost kSpecialCost{ptx::Unit::Special};
inline constexpr Cost kMemoryCost{ptx::Unit::LoadStore};
inline constexpr Cost kControlCost{ptx::Unit::Control};

// Who must hear of an instruction. The others let it run in a loop that describes nothing.
enum class Notice : std::uint8_t { OfAnything, OfAccesses, Always };

struct Step {
  // An operand's row, as a distance from the start of its bank.
  struct Row {
    std::uint32_t bank = 0, bytes = 0;
  };

  Handler run = nullptr;
  const ptx::Instruction* instruction = nullptr;
  std::array<Row, 5> rows{};  // Of the first operands.
  Row guard;
  ptx::Kind kind = ptx::Kind::Compute;
  bool guarded = false, guard_negated = false;
  Notice notice = Notice::Always;
  ptx::Pc target = ptx::kNoPc;  // Of a branch.
  bool polls = false;           // It reads something that another thread is expected to change.
  bool needs_its_turn = false;  // It changes the device in a way that no Journal records.

  // Modifiers, read once. Each family of instructions uses those that it needs.
  Rounding rounding = Rounding::Nearest;
  bool flushes = false, saturates = false, demoted = false;
  std::uint8_t mode = 0;              // A value of the family's own enumeration.
  std::uint8_t count = 1, bytes = 0;  // Of the values that each lane works on, and of each of them.
  const void* detail = nullptr;       // Operation::detail.

  Cost cost;
};

struct Steps {
  std::vector<Step> at;       // By Pc.
  bool names_blocks = false;  // Its shared pointers may hold a rank.
  std::array<std::vector<std::uint64_t>, ptx::kRegisterBanks> literal_rows;
};

}  // namespace warpwalk
