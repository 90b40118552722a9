#include "app/opencl_runtime/transfers.h"

#include <fmt/core.h>

#include "core/base/phrases.h"

namespace warpwalk::opencl {
namespace {

Box box_from(Address base, Triple origin, Triple size, Pitches pitches) {
  constexpr double kLargest = 0x1p62;
  need(std::ranges::min(size) > 0, "it is given a size of 0");
  const std::size_t row = pitches.row != 0 ? pitches.row : size[0],
                    slice = pitches.slice != 0 ? pitches.slice : row * size[1];
  const auto end = [&](int axis) {
    return static_cast<double>(origin[axis]) + static_cast<double>(size[axis]);
  };
  need(end(0) + end(1) * static_cast<double>(row) + end(2) * static_cast<double>(slice) < kLargest,
       "an offset or a size was negative, or has overflowed");
  need(row >= size[0] && slice >= row * size[1], "a pitch is less than what it must span, in bytes");
  return {nullptr, base + origin[2] * slice + origin[1] * row + origin[0], size, row, slice};
}

Box box_in(std::shared_ptr<Memory> memory, Triple origin, Triple size, Pitches pitches) {
  Box box = box_from(memory->data, origin, size, pitches);
  if (const std::uint64_t reach = box.stretch().end() - memory->data; reach > memory->bytes)
    throw Failure{
        CL_INVALID_VALUE,
        fmt::format("it reaches {} into a buffer of {}", counted(reach, "byte"), with_commas(memory->bytes)),
        reach % memory->bytes == 0 ? runtime::kSizeIsInBytes : ""};
  box.memory = std::move(memory);
  return box;
}

bool overlap(const Box& a, const Box& b) {
  if (a.stretch().within(b.stretch()).bytes == 0) return false;
  ByteSet bytes;
  const auto for_each_row = [](const Box& box, auto visit) {
    for (std::size_t row = 0; row < box.size[1] * box.size[2]; ++row)
      visit(box.start + row / box.size[1] * box.slice_pitch + row % box.size[1] * box.row_pitch);
  };
  bool shared = false;
  for_each_row(a, [&](Address row) { bytes.add(row, a.size[0]); });
  for_each_row(b, [&](Address row) { shared |= bytes.first_in(row, b.size[0]).has_value(); });
  return shared;
}

}  // namespace

Triple triple_at(const std::size_t* numbers) {
  need(numbers != nullptr, "an origin or a region is null");
  return {numbers[0], numbers[1], numbers[2]};
}

Box in_buffer(const Queue& queue, cl_mem buffer, Triple origin, Triple size, Pitches pitches) {
  std::shared_ptr<Memory> memory = get_beside<Memory>(queue, buffer);
  need(!memory->image, "it takes a buffer, but is given an image", CL_INVALID_MEM_OBJECT);
  return box_in(std::move(memory), origin, size, pitches);
}

Box in_image(const Queue& queue, cl_mem image, const std::size_t* origin, const std::size_t* pixels) {
  const std::shared_ptr<Memory> memory = get_beside<Memory>(queue, image);
  need(memory->image.has_value(), "it takes an image, but is given a buffer", CL_INVALID_MEM_OBJECT);
  const auto [format, width, height, pixel_bytes, texture] = *memory->image;
  const Triple from = triple_at(origin), size = triple_at(pixels);
  need(from[2] == 0 && size[2] == 1,
       "in two dimensions, the origin's third number is 0 and the region's is 1");
  need(runtime::Stretch{0, width}.covers({from[0], size[0]}) &&
           runtime::Stretch{0, height}.covers({from[1], size[1]}),
       "the region runs past the image's edge; it is in pixels");
  return box_in(memory, {from[0] * pixel_bytes, from[1]}, {size[0] * pixel_bytes, size[1], 1},
                {width * pixel_bytes});
}

Box on_host(const void* array, Triple origin, Triple size, Pitches pitches) {
  need(array != nullptr, "the host's array is null");
  return box_from(address_of(array), origin, size, pitches);
}

Work transfer(const Box& to, const Box& from, bool is_awaited) {
  const auto forbids = [](const Box& box, cl_mem_flags flag) {
    return (box.memory->flags & (flag | CL_MEM_HOST_NO_ACCESS)) != 0;
  };
  need(to.memory || !forbids(from, CL_MEM_HOST_WRITE_ONLY), "its flags do not let the host read it",
       CL_INVALID_OPERATION);
  need(from.memory || !forbids(to, CL_MEM_HOST_READ_ONLY), "its flags do not let the host write it",
       CL_INVALID_OPERATION);
  need(!overlap(to, from), "its source and its destination overlap", CL_MEM_COPY_OVERLAP);
  return [=](Gpu& gpu, cudaStream_t stream) {
    stop_watching(gpu, (to.memory ? from : to).stretch());
    const cudaMemcpyKind kind = !to.memory     ? cudaMemcpyDeviceToHost
                                : !from.memory ? cudaMemcpyHostToDevice
                                               : cudaMemcpyDeviceToDevice;
    for (std::size_t slice = 0; slice < to.size[2]; ++slice) {
      const runtime::CopyRequest request{to.start + slice * to.slice_pitch,
                                         from.start + slice * from.slice_pitch,
                                         to.size[0],
                                         kind,
                                         stream,
                                         to.size[1],
                                         to.row_pitch,
                                         from.row_pitch};
      if (to.memory || is_awaited)
        gpu.copy(request);
      else
        copy_unawaited(gpu, request);
    }
  };
}

}  // namespace warpwalk::opencl
