// OpenCL's functions that make buffers, images and samplers.
#include <fmt/core.h>

#include "app/opencl_runtime/commands.h"

using namespace warpwalk;
using namespace warpwalk::opencl;

namespace {

constexpr cl_mem_flags kKernelAccess = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY,
                       kHostAccess = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
                       kTakesHostArray = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

struct ChannelType {
  cl_channel_type name;
  Scalar scalar;
  bool is_normalised = false;
};
constexpr ChannelType kChannelTypes[] = {
    {CL_UNORM_INT8, Scalar::U8, true}, {CL_UNORM_INT16, Scalar::U16, true},
    {CL_SNORM_INT8, Scalar::I8, true}, {CL_SNORM_INT16, Scalar::I16, true},
    {CL_UNSIGNED_INT8, Scalar::U8},    {CL_UNSIGNED_INT16, Scalar::U16},
    {CL_UNSIGNED_INT32, Scalar::U32},  {CL_SIGNED_INT8, Scalar::I8},
    {CL_SIGNED_INT16, Scalar::I16},    {CL_SIGNED_INT32, Scalar::I32},
    {CL_HALF_FLOAT, Scalar::F16},      {CL_FLOAT, Scalar::F32}};
const std::map<cl_channel_order, std::uint32_t> kChannelOrders = {{CL_R, 1}, {CL_RG, 2}, {CL_RGBA, 4}};

void need_sound_flags(cl_mem_flags flags) {
  need(flags < 2 * CL_MEM_HOST_NO_ACCESS && std::popcount(flags & kKernelAccess) <= 1 &&
           std::popcount(flags & kHostAccess) <= 1 &&
           ((flags & CL_MEM_USE_HOST_PTR) == 0 ||
            (flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)) == 0),
       "its flags are unknown, or contradict each other");
}

// Its contents are rows, which lie `host_pitch` apart in the host's array.
std::shared_ptr<Memory> new_memory(Gpu& gpu, cl_context context, cl_mem_flags flags, size_t row_bytes,
                                   size_t rows, void* host, size_t host_pitch) {
  auto memory = make_in<Memory>(get<Context>(context));
  need_sound_flags(flags);
  need(host != nullptr || (flags & kTakesHostArray) == 0,
       "its flags ask for the host's array, but that is null", CL_INVALID_HOST_PTR);
  if (host != nullptr && (flags & kTakesHostArray) == 0)
    throw Failure{CL_INVALID_HOST_PTR,
                  "it is given an array of the host's, but its flags do not say what for",
                  "Add `CL_MEM_COPY_HOST_PTR` to the flags, or pass null."};
  memory->gpu = &gpu;
  memory->flags = (flags & kKernelAccess) == 0 ? flags | CL_MEM_READ_WRITE : flags;
  memory->bytes = row_bytes * rows;
  memory->data = gpu.allocate(memory->bytes);
  const bool uses_host = (flags & CL_MEM_USE_HOST_PTR) != 0;
  memory->host = uses_host ? address_of(host) : 0;
  memory->host_pitch = uses_host ? host_pitch : row_bytes;
  if (host == nullptr) return memory;
  gpu.copy(
      {memory->data, address_of(host), row_bytes, cudaMemcpyHostToDevice, {}, rows, row_bytes, host_pitch});
  gpu.wait({HostCall::Kind::WaitStream});
  return memory;
}

}  // namespace

Memory::~Memory() {
  std::for_each(on_release.rbegin(), on_release.rend(), call_back);
  if (parent || data == 0) return;
  if ((flags & CL_MEM_USE_HOST_PTR) == 0) gpu->free_on_host(host);
  gpu->free_on_device(data);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status) {
  return create(status, [&](Gpu& gpu) {
    need(bytes > 0, "its size is 0", CL_INVALID_BUFFER_SIZE);
    return hand_over(new_memory(gpu, context, flags, bytes, 1, host, bytes));
  });
}
cl_mem clCreateSubBuffer(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* description, cl_int* status) {
  return create(status, [&](Gpu&) {
    const auto parent = get<Memory>(whole);
    need(!parent->parent && !parent->image, "it is given an image or a sub-buffer", CL_INVALID_MEM_OBJECT);
    need_sound_flags(flags);
    need(type == CL_BUFFER_CREATE_TYPE_REGION && description != nullptr, "it is given no region");
    const auto [origin, bytes] = *static_cast<const cl_buffer_region*>(description);
    need(bytes > 0, "its size is 0", CL_INVALID_BUFFER_SIZE);
    need(runtime::Stretch{0, parent->bytes}.covers({origin, bytes}), "the region runs past the buffer's end");
    if (origin % kBufferAlignment != 0)
      throw Failure{CL_MISALIGNED_SUB_BUFFER_OFFSET,
                    fmt::format("the region must start on a multiple of {} bytes", kBufferAlignment)};
    const auto part = make_in<Memory>(parent->context);
    part->parent = parent;
    part->flags = parent->flags;
    for (const cl_mem_flags group : {kKernelAccess, kHostAccess})
      if ((flags & group) != 0) part->flags = (part->flags & ~group) | (flags & group);
    part->data = parent->data + origin;
    part->bytes = bytes;
    return hand_over(part);
  });
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                     const cl_image_desc* shape, void* host, cl_int* status) {
  return create(status, [&](Gpu& gpu) {
    need(format != nullptr, "its format is null", CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    need(shape != nullptr, "its description is null", CL_INVALID_IMAGE_DESCRIPTOR);
    need(shape->image_type == CL_MEM_OBJECT_IMAGE2D, "Warpwalk's OpenCL has only images of two dimensions",
         CL_INVALID_OPERATION);
    const auto* type = std::ranges::find(kChannelTypes, format->image_channel_data_type, &ChannelType::name);
    need(type != std::end(kChannelTypes) && kChannelOrders.contains(format->image_channel_order),
         "Warpwalk's images have the channels `CL_R`, `CL_RG` or `CL_RGBA`, of 8, 16 or 32 bits each",
         CL_IMAGE_FORMAT_NOT_SUPPORTED);
    const size_t width = shape->image_width, height = shape->image_height;
    need(std::min(width, height) > 0 && std::max(width, height) <= kLargestImageSide,
         "a side is 0, or more than the device allows", CL_INVALID_IMAGE_SIZE);
    const std::uint32_t channels = kChannelOrders.at(format->image_channel_order);
    const size_t pixel_bytes = size_t{channels} * size_of(type->scalar), row_bytes = width * pixel_bytes;
    const size_t pitch = shape->image_row_pitch != 0 ? shape->image_row_pitch : row_bytes;
    need(pitch >= row_bytes, "its row pitch is less than a row's bytes", CL_INVALID_IMAGE_DESCRIPTOR);
    const auto memory = new_memory(gpu, context, flags, row_bytes, height, host, pitch);
    Texture texture{memory->data, static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    texture.channels = channels;
    texture.scalar = type->scalar;
    texture.reads_normalised = type->is_normalised;
    memory->image = {*format, width, height, pixel_bytes, gpu.memory.add_texture(texture)};
    return hand_over(memory);
  });
}
cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t pitch, void* host, cl_int* status) {
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, width, height, 0, 0, pitch};
  return clCreateImage(context, flags, format, &shape, host, status);
}
cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags, cl_mem_object_type kind, cl_uint room,
                                  cl_image_format* formats, cl_uint* count) {
  return serve([&](Gpu&) {
    get<Context>(context);
    std::vector<cl_image_format> all;
    for (const auto& [order, channels] : kChannelOrders)
      for (const ChannelType& type : kChannelTypes)
        if (kind == CL_MEM_OBJECT_IMAGE2D) all.push_back({order, type.name});
    give_list(all, room, formats, count);
  });
}

cl_int clRetainMemObject(cl_mem memory) { return retain<Memory>(memory); }
cl_int clReleaseMemObject(cl_mem memory) { return release<Memory>(memory); }
cl_int clSetMemObjectDestructorCallback(cl_mem memory, void(CL_CALLBACK* notify)(cl_mem, void*), void* data) {
  return serve([&](Gpu&) {
    need(notify != nullptr, "the function is null");
    get<Memory>(memory)->on_release.emplace_back([=] { notify(memory, data); });
  });
}
cl_int clGetMemObjectInfo(cl_mem handle, cl_mem_info name, size_t room, void* into, size_t* size) {
  return answer({name, room, into, size}, [&](Gpu&) -> std::vector<Fact> {
    const auto memory = get<Memory>(handle);
    const Memory& whole = memory->parent ? *memory->parent : *memory;
    const size_t offset = memory->data - whole.data;
    return {{CL_MEM_TYPE, cl_mem_object_type(memory->image ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_BUFFER)},
            {CL_MEM_FLAGS, memory->flags},
            {CL_MEM_SIZE, memory->bytes},
            {CL_MEM_HOST_PTR, (memory->flags & CL_MEM_USE_HOST_PTR) != 0 ? whole.host + offset : 0},
            {CL_MEM_MAP_COUNT, static_cast<cl_uint>(memory->mappings.size())},
            {CL_MEM_REFERENCE_COUNT, memory->references},
            {CL_MEM_CONTEXT, memory->context->handle},
            {CL_MEM_ASSOCIATED_MEMOBJECT, memory->parent ? whole.handle : nullptr},
            {CL_MEM_OFFSET, offset}};
  });
}
cl_int clGetImageInfo(cl_mem handle, cl_image_info name, size_t room, void* into, size_t* size) {
  return answer({name, room, into, size}, [&](Gpu&) -> std::vector<Fact> {
    const auto memory = get<Memory>(handle);
    need(memory->image.has_value(), "it takes an image, but is given a buffer", CL_INVALID_MEM_OBJECT);
    const Memory::Image& image = *memory->image;
    return {{CL_IMAGE_FORMAT, image.format},
            {CL_IMAGE_ELEMENT_SIZE, image.pixel_bytes},
            {CL_IMAGE_ROW_PITCH, memory->host_pitch},
            {CL_IMAGE_SLICE_PITCH, size_t{0}},
            {CL_IMAGE_WIDTH, image.width},
            {CL_IMAGE_HEIGHT, image.height},
            {CL_IMAGE_DEPTH, size_t{0}},
            {CL_IMAGE_ARRAY_SIZE, size_t{0}},
            {CL_IMAGE_BUFFER, cl_mem{}},
            {CL_IMAGE_NUM_MIP_LEVELS, cl_uint{0}},
            {CL_IMAGE_NUM_SAMPLES, cl_uint{0}}};
  });
}

cl_sampler clCreateSampler(cl_context context, cl_bool is_normalised, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int* status) {
  return create(status, [&](Gpu&) {
    const std::map<cl_addressing_mode, Addressing> edges = {{CL_ADDRESS_NONE, Addressing::Clamp},
                                                            {CL_ADDRESS_CLAMP_TO_EDGE, Addressing::Clamp},
                                                            {CL_ADDRESS_CLAMP, Addressing::Border},
                                                            {CL_ADDRESS_REPEAT, Addressing::Wrap},
                                                            {CL_ADDRESS_MIRRORED_REPEAT, Addressing::Mirror}};
    const auto made = make_in<ImageSampler>(get<Context>(context));
    need(edges.contains(addressing) && (filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR),
         "its addressing or its filter is unknown");
    made->addressing = addressing;
    made->sampler = {
        is_normalised != 0, filter == CL_FILTER_LINEAR, {edges.at(addressing), edges.at(addressing)}};
    return hand_over(made);
  });
}
cl_int clRetainSampler(cl_sampler sampler) { return retain<ImageSampler>(sampler); }
cl_int clReleaseSampler(cl_sampler sampler) { return release<ImageSampler>(sampler); }
cl_int clGetSamplerInfo(cl_sampler handle, cl_sampler_info name, size_t room, void* into, size_t* size) {
  return answer({name, room, into, size}, [&](Gpu&) -> std::vector<Fact> {
    const auto made = get<ImageSampler>(handle);
    return {{CL_SAMPLER_REFERENCE_COUNT, made->references},
            {CL_SAMPLER_CONTEXT, made->context->handle},
            {CL_SAMPLER_NORMALIZED_COORDS, cl_bool{made->sampler.normalised}},
            {CL_SAMPLER_ADDRESSING_MODE, made->addressing},
            {CL_SAMPLER_FILTER_MODE,
             cl_filter_mode(made->sampler.linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST)}};
  });
}
