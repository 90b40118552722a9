// Keeps some registers in local memory, as a compiler does when a thread may not have them all.
#pragma once

#include "core/ptx/decode.h"
#include "core/ptx/registers.h"

namespace warpwalk::ptx {

struct SpillPlan {
  std::vector<std::uint8_t> weights;
  std::vector<bool> in_memory;  // Where one block hands over to the next.
  std::uint32_t room = 0;       // The machine registers that may be live at once.
};

// Adds the stores and loads, with their places at the end of the frame. Returns the bytes that this adds.
std::uint32_t insert_spills(Body& body, const LiveOut& live_out, const SpillPlan& plan, Function& layout,
                            FormLookup find_form);

}  // namespace warpwalk::ptx
