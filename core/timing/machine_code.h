// What machine code spends on an instruction beyond its own row's cost, or saves, because of where it stands.
#pragma once

#include "core/exec/step.h"
#include "core/timing/costs.h"

namespace warpwalk {

// The row's cost, but for a division whose reciprocal is already at hand, or a call that saves registers.
Cost cost_in_place(const Plan& plan, ptx::Pc pc);

void adjust_for_machine_code(const Plan& plan, ptx::Pc pc, InstructionCost& cost);

}  // namespace warpwalk
