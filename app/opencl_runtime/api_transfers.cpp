// OpenCL's functions that read, write, copy, fill and map buffers and images.
#include <cmath>

#include "app/opencl_runtime/transfers.h"

using namespace warpwalk;
using namespace warpwalk::opencl;

namespace {

// Moves a box of the GPU's to or from an array of the host's, as the command's type says.
cl_int exchange(const Order& order, const std::function<Box(const Queue&)>& on_device, const void* array,
                const size_t* origin = Triple{}.data(), Pitches pitches = {}) {
  return enqueue(order, [&](Gpu&, const Queue& queue) {
    const Box device = on_device(queue), host = on_host(array, triple_at(origin), device.size, pitches);
    const bool reads = order.type == CL_COMMAND_READ_BUFFER || order.type == CL_COMMAND_READ_BUFFER_RECT ||
                       order.type == CL_COMMAND_READ_IMAGE;
    return reads ? transfer(host, device, order.blocks) : transfer(device, host);
  });
}

auto bytes_in(cl_mem buffer, size_t offset, size_t bytes) {
  return [=](const Queue& queue) { return in_buffer(queue, buffer, {offset}, {bytes, 1, 1}); };
}
auto rectangle_in(cl_mem buffer, const size_t* origin, const size_t* size, Pitches pitches) {
  return [=](const Queue& queue) {
    return in_buffer(queue, buffer, triple_at(origin), triple_at(size), pitches);
  };
}
auto pixels_in(cl_mem image, const size_t* origin, const size_t* size) {
  return [=](const Queue& queue) { return in_image(queue, image, origin, size); };
}

// The GPU's own fill has one byte, so a longer pattern is written over it.
Work fill(const Box& box, std::string pattern) {
  return [box, pattern = std::move(pattern)](Gpu& gpu, cudaStream_t stream) {
    std::string row;
    while (row.size() < box.size[0]) row += pattern;
    gpu.set(box.start, pattern[0], box.size[0], stream, box.size[1], box.row_pitch);
    if (pattern.find_first_not_of(pattern[0]) == pattern.npos) return;
    for (size_t y = 0; y < box.size[1]; ++y)
      std::ignore = gpu.memory.write(box.start + y * box.row_pitch, std::as_bytes(std::span(row)));
    record_contents(gpu, stream, box.stretch());
  };
}

// A colour is four floats, or four whole numbers where kernels read those.
std::string pixel_of(const Texture& texture, const void* colour) {
  const unsigned size = size_of(texture.scalar);
  const bool is_signed = name_of(texture.scalar)[0] == 'i';
  const double most = std::exp2(8 * size - (is_signed ? 1 : 0)) - 1, least = is_signed ? -most - 1 : 0;
  const Scalar given = is_float(texture.scalar) || texture.reads_normalised ? Scalar::F32
                       : is_signed                                          ? Scalar::I32
                                                                            : Scalar::U32;
  std::string pixel(size_t{size} * texture.channels, 0);
  for (size_t channel = 0; channel < texture.channels; ++channel) {
    double value = read_number(given, static_cast<const std::byte*>(colour) + 4 * channel);
    if (texture.reads_normalised) value = std::nearbyint(value * most);
    if (!is_float(texture.scalar)) value = std::clamp(value, least, most);
    std::ignore =
        write_number(texture.scalar, Number::of(value), reinterpret_cast<std::byte*>(&pixel[channel * size]));
  }
  return pixel;
}

// The GPU has memory of its own, so a map copies the box to the host, and an unmap copies it back.
void* map(const Order& order, cl_map_flags flags, const std::function<Box(const Queue&)>& on_device,
          size_t* row_pitch, cl_int* status) {
  void* mapped = nullptr;
  const cl_int result = enqueue(order, [&](Gpu& gpu, const Queue& queue) -> Work {
    const Box device = on_device(queue);
    need(flags <= CL_MAP_WRITE_INVALIDATE_REGION, "its flags are unknown, or contradict each other");
    Memory& whole = device.memory->parent ? *device.memory->parent : *device.memory;
    if (whole.host == 0) whole.host = gpu.allocate_on_host(whole.bytes, runtime::HostUse::Pinned);
    const size_t offset = device.start - whole.data, row_bytes = whole.image ? device.row_pitch : whole.bytes;
    const Box host = on_host(reinterpret_cast<void*>(whole.host), {offset % row_bytes, offset / row_bytes},
                             device.size, {whole.host_pitch});
    const bool writes = flags != CL_MAP_READ;
    const bool reads = (flags & CL_MAP_READ) != 0 || (flags != CL_MAP_WRITE_INVALIDATE_REGION &&
                                                      (device.memory->flags & CL_MEM_HOST_WRITE_ONLY) == 0);
    const Work fetch = reads ? transfer(host, device, order.blocks) : Work();
    if (writes) transfer(device, host);  // It refuses what the flags forbid.
    mapped = reinterpret_cast<void*>(host.start);
    device.memory->mappings.insert(
        {mapped, {device.size, device.start, device.row_pitch, whole.host_pitch, writes}});
    if (row_pitch != nullptr) *row_pitch = whole.host_pitch;
    return [=](Gpu& on, cudaStream_t stream) {
      // Mapping is how a program gives a buffer its first values.
      if (writes) on.count_as_set(device.stretch());
      if (writes && fetch) record_contents(on, stream, device.stretch());
      if (fetch) fetch(on, stream);
    };
  });
  if (status != nullptr) *status = result;
  return result == CL_SUCCESS ? mapped : nullptr;
}

}  // namespace

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                           void* array, cl_uint count, const cl_event* list, cl_event* event) {
  return exchange({queue, CL_COMMAND_READ_BUFFER, count, list, event, blocks},
                  bytes_in(buffer, offset, bytes), array);
}
cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t bytes, const void* array, cl_uint count, const cl_event* list,
                            cl_event* event) {
  return exchange({queue, CL_COMMAND_WRITE_BUFFER, count, list, event, blocks},
                  bytes_in(buffer, offset, bytes), array);
}
cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t* origin,
                               const size_t* host_origin, const size_t* size, size_t row, size_t slice,
                               size_t host_row, size_t host_slice, void* array, cl_uint count,
                               const cl_event* list, cl_event* event) {
  return exchange({queue, CL_COMMAND_READ_BUFFER_RECT, count, list, event, blocks},
                  rectangle_in(buffer, origin, size, {row, slice}), array, host_origin,
                  {host_row, host_slice});
}
cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t* origin,
                                const size_t* host_origin, const size_t* size, size_t row, size_t slice,
                                size_t host_row, size_t host_slice, const void* array, cl_uint count,
                                const cl_event* list, cl_event* event) {
  return exchange({queue, CL_COMMAND_WRITE_BUFFER_RECT, count, list, event, blocks},
                  rectangle_in(buffer, origin, size, {row, slice}), array, host_origin,
                  {host_row, host_slice});
}
cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t* origin,
                          const size_t* size, size_t row, size_t, void* array, cl_uint count,
                          const cl_event* list, cl_event* event) {
  return exchange({queue, CL_COMMAND_READ_IMAGE, count, list, event, blocks}, pixels_in(image, origin, size),
                  array, Triple{}.data(), {row});
}
cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t* origin,
                           const size_t* size, size_t row, size_t, const void* array, cl_uint count,
                           const cl_event* list, cl_event* event) {
  return exchange({queue, CL_COMMAND_WRITE_IMAGE, count, list, event, blocks}, pixels_in(image, origin, size),
                  array, Triple{}.data(), {row});
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t bytes, cl_uint count, const cl_event* list,
                           cl_event* event) {
  return enqueue({queue, CL_COMMAND_COPY_BUFFER, count, list, event}, [&](Gpu&, const Queue& in) {
    return transfer(bytes_in(to, to_offset, bytes)(in), bytes_in(from, from_offset, bytes)(in));
  });
}
cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                               const size_t* to_origin, const size_t* size, size_t from_row,
                               size_t from_slice, size_t to_row, size_t to_slice, cl_uint count,
                               const cl_event* list, cl_event* event) {
  return enqueue({queue, CL_COMMAND_COPY_BUFFER_RECT, count, list, event}, [&](Gpu&, const Queue& in) {
    return transfer(rectangle_in(to, to_origin, size, {to_row, to_slice})(in),
                    rectangle_in(from, from_origin, size, {from_row, from_slice})(in));
  });
}
cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                          const size_t* to_origin, const size_t* size, cl_uint count, const cl_event* list,
                          cl_event* event) {
  return enqueue({queue, CL_COMMAND_COPY_IMAGE, count, list, event}, [&](Gpu&, const Queue& in) {
    const Box target = in_image(in, to, to_origin, size), source = in_image(in, from, from_origin, size);
    const cl_image_format a = target.memory->image->format, b = source.memory->image->format;
    need(a.image_channel_order == b.image_channel_order &&
             a.image_channel_data_type == b.image_channel_data_type,
         "the two images have different formats", CL_IMAGE_FORMAT_MISMATCH);
    return transfer(target, source);
  });
}
cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t* origin,
                                  const size_t* size, size_t offset, cl_uint count, const cl_event* list,
                                  cl_event* event) {
  return enqueue({queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, count, list, event}, [&](Gpu&, const Queue& in) {
    const Box source = in_image(in, image, origin, size);
    return transfer(in_buffer(in, buffer, {offset}, source.size), source);
  });
}
cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                                  const size_t* origin, const size_t* size, cl_uint count,
                                  const cl_event* list, cl_event* event) {
  return enqueue({queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, count, list, event}, [&](Gpu&, const Queue& in) {
    const Box target = in_image(in, image, origin, size);
    return transfer(target, in_buffer(in, buffer, {offset}, target.size));
  });
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_bytes,
                           size_t offset, size_t bytes, cl_uint count, const cl_event* list,
                           cl_event* event) {
  return enqueue({queue, CL_COMMAND_FILL_BUFFER, count, list, event}, [&](Gpu&, const Queue& in) {
    need(pattern != nullptr && std::has_single_bit(pattern_bytes) && pattern_bytes <= sizeof(cl_double16),
         "the pattern is null, or its size is no power of two up to 128");
    need((offset | bytes) % pattern_bytes == 0,
         "the offset and the size must be multiples of the pattern's size");
    return fill(bytes_in(buffer, offset, bytes)(in), {static_cast<const char*>(pattern), pattern_bytes});
  });
}
cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                          const size_t* size, cl_uint count, const cl_event* list, cl_event* event) {
  return enqueue({queue, CL_COMMAND_FILL_IMAGE, count, list, event}, [&](Gpu& gpu, const Queue& in) {
    const Box box = in_image(in, image, origin, size);
    need(colour != nullptr, "the colour is null");
    return fill(box, pixel_of(*gpu.memory.texture(box.memory->image->texture), colour));
  });
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                         size_t offset, size_t bytes, cl_uint count, const cl_event* list, cl_event* event,
                         cl_int* status) {
  return map({queue, CL_COMMAND_MAP_BUFFER, count, list, event, blocks}, flags,
             bytes_in(buffer, offset, bytes), nullptr, status);
}
void* clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags,
                        const size_t* origin, const size_t* size, size_t* row_pitch, size_t* slice_pitch,
                        cl_uint count, const cl_event* list, cl_event* event, cl_int* status) {
  if (slice_pitch != nullptr) *slice_pitch = 0;
  return map({queue, CL_COMMAND_MAP_IMAGE, count, list, event, blocks}, flags, pixels_in(image, origin, size),
             row_pitch, status);
}
cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem handle, void* mapped, cl_uint count,
                               const cl_event* list, cl_event* event) {
  return enqueue(
      {queue, CL_COMMAND_UNMAP_MEM_OBJECT, count, list, event}, [&](Gpu&, const Queue& in) -> Work {
        const auto memory = get_beside<Memory>(in, handle);
        const auto entry = memory->mappings.extract(mapped);
        need(!entry.empty(),
             "its pointer is not one that mapping this buffer or image gave, or has been unmapped");
        const auto [size, start, pitch, host_pitch, writes] = entry.mapped();
        if (!writes) return [](Gpu&, cudaStream_t) {};
        return transfer({memory, start, size, pitch}, on_host(mapped, {}, size, {host_pitch}));
      });
}
