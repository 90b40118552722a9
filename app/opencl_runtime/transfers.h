// A box of bytes that moves between buffers, images and the host's arrays.
#pragma once

#include <array>

#include "app/opencl_runtime/commands.h"

namespace warpwalk::opencl {

using Triple = std::array<std::size_t, 3>;  // Bytes, rows and slices.

// One end of a transfer.
struct Box {
  std::shared_ptr<Memory> memory;  // Null on the host.
  Address start = 0;
  Triple size{};
  std::size_t row_pitch = 0, slice_pitch = 0;

  [[nodiscard]] runtime::Stretch stretch() const {
    return {start, (size[2] - 1) * slice_pitch + (size[1] - 1) * row_pitch + size[0]};
  }
};

struct Pitches {
  std::size_t row = 0, slice = 0;  // 0 where they are packed.
};

Triple triple_at(const std::size_t* numbers);

// These throw unless the box lies inside the buffer or the image.
Box in_buffer(const Queue& queue, cl_mem buffer, Triple origin, Triple size, Pitches pitches = {});
Box in_image(const Queue& queue, cl_mem image, const std::size_t* origin, const std::size_t* pixels);
Box on_host(const void* array, Triple origin, Triple size, Pitches pitches = {});

// `is_awaited` says that the host does not go on before it is done.
Work transfer(const Box& to, const Box& from, bool is_awaited = false);

}  // namespace warpwalk::opencl
