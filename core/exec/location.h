// Pointers and threads in the words of the source: which array, which element, which thread.
#pragma once

#include <string>

#include "core/exec/launch.h"

namespace warpwalk {

// Which array a pointer belongs to, in the source's words.
struct Location {
  Space space = Space::Global;
  std::string name;     // Empty if the pointer belongs to none.
  DataTypePtr element;  // May be null.
  bool is_array = true;
  std::int64_t offset = 0;
  std::uint64_t bytes = 0;

  [[nodiscard]] std::string text() const;  // "tile[3][31]", "p[7].vx"
};

Location locate(const Plan& plan, const DeviceMemory& memory, Address pointer);

std::string position_text(Dim3 size, std::uint64_t index);  // "5" or "(5, 2)"
// "thread 5 of block 1", "thread (3, 2) of block (0, 1)"
std::string thread_name(const Plan& plan, std::uint64_t block, std::uint32_t warp, std::uint32_t lane);

}  // namespace warpwalk
