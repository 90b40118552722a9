// A buffer or a shared array as a row-by-row sheet of numbers, whatever its element type.
#pragma once

#include <string>
#include <vector>

#include "core/scene/layout.h"
#include "core/session/frame.h"

namespace warpwalk {

struct BufferData {
  std::string name, type;  // "in", "float[2048]"
  Space space = Space::Global;
  std::size_t allocation = 0;
  Address physical = 0;
  std::uint64_t element_bytes = 0;
  std::vector<Leaf> leaves;   // Of one element.
  std::uint64_t count = 0;    // Of numbers.
  std::uint64_t columns = 0;  // 0 where it has no shape of its own.

  [[nodiscard]] std::uint64_t offset_of(std::uint64_t index) const {
    return index / leaves.size() * element_bytes + leaves[index % leaves.size()].offset;
  }
  [[nodiscard]] Scalar scalar_of(std::uint64_t index) const { return leaves[index % leaves.size()].scalar; }
  [[nodiscard]] Cell cell_of(const Frame& frame, std::uint64_t index) const;
  [[nodiscard]] std::optional<std::uint64_t> index_at(Space of_space, Address address) const;
  // Zeros where the selected slot has no block to own a shared array.
  [[nodiscard]] std::array<std::byte, 8> bytes_of(const Frame& frame, std::uint64_t index) const;
  [[nodiscard]] double number(const Frame& frame, std::uint64_t index) const;
  [[nodiscard]] std::string text(const Frame& frame, std::uint64_t index, unsigned room) const;
  [[nodiscard]] std::uint8_t touches(const Frame& frame, std::uint64_t index) const;  // See Touches.
};

std::vector<BufferData> buffers_of(const Loaded& loaded);

}  // namespace warpwalk
