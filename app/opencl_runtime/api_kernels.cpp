// OpenCL's functions for kernels, their arguments and their launches.
#include <fmt/core.h>

#include <cstring>

#include "app/opencl_runtime/commands.h"
#include "core/base/phrases.h"

using namespace warpwalk;
using namespace warpwalk::opencl;

namespace {

using Given = KernelObject::Given;
using Sizes = std::array<size_t, 3>;

// What NVIDIA's and AMD's drivers advise, though they launch more.
constexpr size_t kAdvisedGroup = 256;

cl_kernel new_kernel(const std::shared_ptr<Program>& program, const KernelSignature& signature) {
  const auto kernel = make_in<KernelObject>(program->context);
  kernel->program = program;
  kernel->signature = &signature;
  kernel->arguments.resize(signature.parameters.size());
  return hand_over(kernel);
}

std::vector<std::byte> bytes_at(const void* value, size_t size) {
  const auto* first = static_cast<const std::byte*>(value);
  return {first, first + size};
}

Given given_for(const KernelObject& kernel, const Parameter& parameter, size_t size, const void* value) {
  using enum DataType::Kind;
  const DataType& type = *parameter.type;
  const auto wrong = [&](cl_int status, const std::string& cause) {
    return Failure{status,
                   fmt::format("{} of {} {}", ticked(parameter.name), ticked(kernel.signature->name), cause)};
  };
  if (parameter.space == Space::Shared) {
    if (value != nullptr)
      throw wrong(CL_INVALID_ARG_VALUE, "is `local`, so it takes a size and a null pointer");
    if (size == 0) throw wrong(CL_INVALID_ARG_SIZE, "is `local`, so its size cannot be 0");
    return {std::vector<std::byte>(sizeof(Address)), nullptr, size};
  }
  const bool is_handle = type.kind == Pointer || type.kind == Texture || type.kind == Sampler;
  if (size != (is_handle ? sizeof(cl_mem) : type.bytes))
    throw wrong(CL_INVALID_ARG_SIZE,
                is_handle ? fmt::format("takes a handle, whose size is `sizeof(cl_mem)` and not {}", size)
                          : fmt::format("is of type {}, which takes {} and not {}", ticked(type.name),
                                        counted(type.bytes, "byte"), size));
  if (value == nullptr && type.kind != Pointer) throw wrong(CL_INVALID_ARG_VALUE, "is given a null pointer");
  if (!is_handle) return {bytes_at(value, size)};
  if (object_at(value))
    throw wrong(CL_INVALID_MEM_OBJECT, "is given the handle itself; pass its address, with `&`");
  void* handle = value != nullptr ? *static_cast<void* const*>(value) : nullptr;
  std::uint64_t word = 0;
  if (type.kind == Sampler)
    return {bytes_at(&(word = get<ImageSampler>(handle)->sampler.bits()), sizeof word)};
  if (handle != nullptr || type.kind == Texture) {
    const auto memory = get<Memory>(handle);
    if (memory->image.has_value() != (type.kind == Texture))
      throw wrong(CL_INVALID_MEM_OBJECT,
                  memory->image ? "takes a buffer, not an image" : "takes an image, not a buffer");
    word = memory->image ? memory->image->texture : memory->data;
  }
  return {bytes_at(&word, sizeof word), static_cast<cl_mem>(handle)};
}

std::uint64_t local_bytes_of(Gpu& gpu, const KernelObject& kernel) {
  std::uint64_t bytes = gpu.function(kernel.signature).kernel->program.static_shared_bytes;
  for (const std::optional<Given>& given : kernel.arguments)
    bytes += given ? std::min<size_t>(given->local_bytes, ~0U) : 0;
  return bytes;
}

size_t advised_group(Gpu& gpu, const KernelObject& kernel) {
  if (const std::optional<Dim3>& required = kernel.signature->required_block) return required->volume();
  const std::uint32_t registers = gpu.function(kernel.signature).kernel->program.estimated_registers;
  size_t threads = std::min<size_t>(kAdvisedGroup, gpu.preset->limits.threads_per_block);
  while (threads > 1 && occupancy(*gpu.preset, {threads, registers}).blocks_per_multiprocessor == 0)
    threads /= 2;
  return threads;
}

// The largest that divides the range, but smaller where that would leave compute units idle.
Sizes chosen_group(const Preset& preset, const Sizes& range, size_t most) {
  const size_t share = range[0] * range[1] * range[2] / preset.multiprocessors;
  most = std::min(most, std::max<size_t>(share, 2ULL * preset.multiprocessor.warp_width));
  const Sizes limits{preset.limits.block.x, preset.limits.block.y, preset.limits.block.z};
  Sizes group{};
  for (int axis = 0; axis < 3; ++axis) {
    for (group[axis] = std::min(most, limits[axis]); range[axis] % group[axis] != 0;) --group[axis];
    most /= group[axis];
  }
  return group;
}

Sizes sizes_of(Dim3 sides) { return {sides.x, sides.y, sides.z}; }

Sizes padded(const size_t* given, cl_uint dimensions, size_t filler) {
  Sizes sizes{filler, filler, filler};
  if (given != nullptr) std::copy_n(given, dimensions, sizes.begin());
  return sizes;
}

void need_fitting_group(const Preset& preset, const KernelSignature& signature, const Sizes& range,
                        const Sizes& group) {
  for (int axis = 0; axis < 3; ++axis) {
    need(group[axis] <= sizes_of(preset.limits.block)[axis],
         "a side of the work-group is more than the device allows", CL_INVALID_WORK_ITEM_SIZE);
    if (group[axis] == 0 || range[axis] % group[axis] != 0)
      throw Failure{
          CL_INVALID_WORK_GROUP_SIZE,
          fmt::format("the global size {} is no multiple of the local size {}", range[axis], group[axis]),
          "The global size counts work-items, not groups. Round it up, and let the kernel skip the rest."};
    need(range[axis] / group[axis] <= UINT32_MAX, "the global size is too large, or was negative",
         CL_INVALID_GLOBAL_WORK_SIZE);
  }
  need(!signature.required_block || sizes_of(*signature.required_block) == group,
       "the local size is not the kernel's `reqd_work_group_size`", CL_INVALID_WORK_GROUP_SIZE);
}

// The offset and the number of dimensions are compiled in, where they are not what the kernel would assume.
const KernelSignature& signature_for(Gpu& gpu, const KernelObject& kernel, cl_uint dimensions,
                                     const Sizes& range, const Sizes& offset) {
  std::vector<std::string> defines;
  if (offset != Sizes{})
    defines.push_back(fmt::format("CL_GLOBAL_OFFSET={},{},{}", offset[0], offset[1], offset[2]));
  if (dimensions > 1 && range[dimensions - 1] == 1)
    defines.push_back(fmt::format("CL_WORK_DIM={}", dimensions));
  if (defines.empty()) return *kernel.signature;
  return *std::ranges::find(kernel.program->compiled_with(gpu, defines).kernels, kernel.signature->symbol,
                            &KernelSignature::symbol);
}

// What it returns holds the arguments as they are now.
Work launch_of(const KernelObject& kernel, const KernelSignature& signature, Dim3 grid, Dim3 block) {
  std::vector<std::vector<std::byte>> values;
  std::vector<SharedArgument> locals;
  std::vector<std::shared_ptr<Memory>> buffers;
  for (size_t at = 0; at < kernel.arguments.size(); ++at) {
    const Parameter& parameter = signature.parameters[at];
    const std::optional<Given>& given = kernel.arguments[at];
    if (!given)
      throw Failure{CL_INVALID_KERNEL_ARGS,
                    fmt::format("argument {} of {}, {}, has not been set", at, ticked(signature.name),
                                ticked(parameter.name)),
                    "Call `clSetKernelArg` for it, and check that call's status."};
    values.push_back(given->bytes);
    if (given->memory != nullptr) buffers.push_back(get_beside<Memory>(kernel, given->memory));
    if (given->local_bytes != 0)
      locals.push_back({at, parameter.name, parameter.type->element, given->local_bytes});
  }
  return [values, locals, buffers, grid, block, key = &signature](Gpu& gpu, cudaStream_t stream) mutable {
    std::vector<void*> pointers;
    for (std::vector<std::byte>& value : values) pointers.push_back(value.data());
    gpu.function(key).shared_arguments = locals;
    gpu.launch(key, grid, block, pointers.data(), 0, stream);
    for (const std::shared_ptr<Memory>& memory : buffers)
      if (memory->image && (memory->flags & CL_MEM_READ_ONLY) == 0)
        record_contents(gpu, stream, {memory->data, memory->bytes});
  };
}

Dim3 dimensions_of(const Sizes& sizes, const Sizes& unit = {1, 1, 1}) {
  const auto side = [&](int axis) { return static_cast<std::uint32_t>(sizes[axis] / unit[axis]); };
  return {side(0), side(1), side(2)};
}

}  // namespace

cl_kernel clCreateKernel(cl_program handle, const char* name, cl_int* status) {
  return create(status, [&](Gpu&) {
    const auto program = get<Program>(handle);
    need(name != nullptr, "the kernel's name is null");
    std::vector<std::string> names;
    for (const KernelSignature& signature : program->kernels()) {
      if (signature.name == name) return new_kernel(program, signature);
      names.push_back(signature.name);
    }
    throw Failure{CL_INVALID_KERNEL_NAME, "the program has no kernel " + ticked(name),
                  names.empty() ? "" : "It has " + list_of(names, "and") + "."};
  });
}
cl_int clCreateKernelsInProgram(cl_program handle, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  return serve([&](Gpu&) {
    const auto program = get<Program>(handle);
    need(kernels == nullptr || room >= program->kernels().size(), "its list has no room for all the kernels");
    std::vector<cl_kernel> all;
    for (const KernelSignature& signature : program->kernels())
      all.push_back(kernels != nullptr ? new_kernel(program, signature) : nullptr);
    give_list(all, room, kernels, count);
  });
}
cl_int clRetainKernel(cl_kernel kernel) { return retain<KernelObject>(kernel); }
cl_int clReleaseKernel(cl_kernel kernel) { return release<KernelObject>(kernel); }

cl_int clSetKernelArg(cl_kernel handle, cl_uint index, size_t size, const void* value) {
  return serve([&](Gpu&) {
    const auto kernel = get<KernelObject>(handle);
    if (index >= kernel->arguments.size())
      throw Failure{CL_INVALID_ARG_INDEX,
                    fmt::format("it sets argument {}, but {} has {}, from number 0 on", index,
                                ticked(kernel->signature->name), kernel->arguments.size())};
    kernel->arguments[index] = given_for(*kernel, kernel->signature->parameters[index], size, value);
  });
}

cl_int clGetKernelInfo(cl_kernel handle, cl_kernel_info name, size_t room, void* into, size_t* size) {
  return answer({name, room, into, size}, [&](Gpu&) -> std::vector<Fact> {
    const auto kernel = get<KernelObject>(handle);
    return {{CL_KERNEL_FUNCTION_NAME, kernel->signature->name},
            {CL_KERNEL_NUM_ARGS, static_cast<cl_uint>(kernel->arguments.size())},
            {CL_KERNEL_REFERENCE_COUNT, kernel->references},
            {CL_KERNEL_CONTEXT, kernel->context->handle},
            {CL_KERNEL_PROGRAM, kernel->program->handle},
            {CL_KERNEL_ATTRIBUTES, ""}};
  });
}
cl_int clGetKernelArgInfo(cl_kernel handle, cl_uint index, cl_kernel_arg_info name, size_t room, void* into,
                          size_t* size) {
  return answer({name, room, into, size}, [&](Gpu&) -> std::vector<Fact> {
    const auto kernel = get<KernelObject>(handle);
    need(index < kernel->arguments.size(), "the kernel has no such argument", CL_INVALID_ARG_INDEX);
    need(name == CL_KERNEL_ARG_NAME, "", CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
    return {{name, kernel->signature->parameters[index].name}};
  });
}
cl_int clGetKernelWorkGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info name,
                                size_t room, void* into, size_t* size) {
  return answer({name, room, into, size}, [&](Gpu& gpu) -> std::vector<Fact> {
    const auto kernel = get<KernelObject>(handle);
    if (device != nullptr) need_device(device);
    return {{CL_KERNEL_WORK_GROUP_SIZE, advised_group(gpu, *kernel)},
            {CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
             sizes_of(kernel->signature->required_block.value_or(Dim3{0, 0, 0}))},
            {CL_KERNEL_LOCAL_MEM_SIZE, local_bytes_of(gpu, *kernel)},
            {CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t{gpu.preset->multiprocessor.warp_width}},
            {CL_KERNEL_PRIVATE_MEM_SIZE,
             cl_ulong{gpu.function(kernel->signature).kernel->program.functions[0].frame_bytes}}};
  });
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local, cl_uint count,
                              const cl_event* list, cl_event* event) {
  return enqueue({queue, CL_COMMAND_NDRANGE_KERNEL, count, list, event}, [&](Gpu& gpu, const Queue& in) {
    const auto kernel = get_beside<KernelObject>(in, handle);
    const std::optional<Dim3>& required = kernel->signature->required_block;
    need(dimensions >= 1 && dimensions <= 3, "a range has 1, 2 or 3 dimensions", CL_INVALID_WORK_DIMENSION);
    const Sizes range = padded(global, dimensions, 1);
    need(global != nullptr && std::ranges::min(range) > 0, "the global size is null or 0",
         CL_INVALID_GLOBAL_WORK_SIZE);
    const Sizes group = local != nullptr ? padded(local, dimensions, 1)
                        : required       ? sizes_of(*required)
                                         : chosen_group(*gpu.preset, range, advised_group(gpu, *kernel));
    need_fitting_group(*gpu.preset, *kernel->signature, range, group);
    if (const std::uint64_t bytes = local_bytes_of(gpu, *kernel); bytes > local_memory_bytes(*gpu.preset))
      throw Failure{CL_OUT_OF_RESOURCES,
                    fmt::format("a work-group asks for {} of local memory, and the device has {}",
                                format_bytes(bytes), format_bytes(local_memory_bytes(*gpu.preset)))};
    return launch_of(*kernel, signature_for(gpu, *kernel, dimensions, range, padded(offset, dimensions, 0)),
                     dimensions_of(range, group), dimensions_of(group));
  });
}
cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* list,
                     cl_event* event) {
  const size_t one = 1;
  return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, count, list, event);
}
