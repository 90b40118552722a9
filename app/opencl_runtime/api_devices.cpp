// OpenCL's functions for the platform, the device and contexts.
#include "app/opencl_runtime/objects.h"

using namespace warpwalk;
using namespace warpwalk::opencl;

namespace {

constexpr const char* kVersion = "OpenCL 1.2 Warpwalk";

void need_platform(cl_platform_id platform) {
  need(platform == nullptr || platform == the_platform(), "its platform is not one from `clGetPlatformIDs`",
       CL_INVALID_PLATFORM);
}

// Asking for a CPU and then for a GPU is no mistake.
void need_gpu_among(cl_device_type types) {
  need(types != 0 && (types == CL_DEVICE_TYPE_ALL || types < 2 * CL_DEVICE_TYPE_CUSTOM),
       "its type of device is none of `CL_DEVICE_TYPE_`", CL_INVALID_DEVICE_TYPE);
  need((types & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT)) != 0, "", CL_DEVICE_NOT_FOUND);
}

std::string extensions_of(const Preset& preset) {
  constexpr std::pair<Feature, const char*> kExtensions[] = {
      {Feature::Doubles, " cl_khr_fp64"},
      {Feature::GlobalAtomics, " cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics"},
      {Feature::SharedAtomics, " cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics"},
      {Feature::SharedAtomics64, " cl_khr_int64_base_atomics"},
      {Feature::ExtendedAtomics64, " cl_khr_int64_extended_atomics"}};
  std::string names = "cl_khr_byte_addressable_store cl_khr_fp16";
  for (const auto& [feature, name] : kExtensions)
    if (preset.has(feature)) names += name;
  return names;
}

// Where a preset has no figure, these are the least that OpenCL 1.2 allows.
std::vector<Fact> facts_of_device(const Preset& preset) {
  constexpr cl_device_fp_config kFloats = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO |
                                          CL_FP_ROUND_TO_INF | CL_FP_FMA | CL_FP_DENORM;
  constexpr std::pair<const char*, cl_uint> kVendors[] = {
      {"NVIDIA Corporation", 0x10de}, {"Advanced Micro Devices, Inc.", 0x1002}, {"Apple", 0x106b}};
  const auto& [vendor, vendor_id] = kVendors[static_cast<int>(preset.vendor)];
  const LaunchLimits& limits = preset.limits;
  const CacheSpec& cache = preset.memory.l2;
  const bool has_doubles = preset.has(Feature::Doubles);
  std::vector<Fact> facts = {
      {CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_GPU}},
      {CL_DEVICE_NAME, preset.name},
      {CL_DEVICE_VENDOR, vendor},
      {CL_DEVICE_VENDOR_ID, vendor_id},
      {CL_DEVICE_VERSION, kVersion},
      {CL_DRIVER_VERSION, "1.2"},
      {CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 "},
      {CL_DEVICE_PROFILE, "FULL_PROFILE"},
      {CL_DEVICE_EXTENSIONS, extensions_of(preset)},
      {CL_DEVICE_BUILT_IN_KERNELS, ""},
      {CL_DEVICE_PLATFORM, the_platform()},
      {CL_DEVICE_PARENT_DEVICE, cl_device_id{}},
      {CL_DEVICE_PARTITION_PROPERTIES, cl_device_partition_property{}},
      {CL_DEVICE_PARTITION_TYPE, cl_device_partition_property{}},
      {CL_DEVICE_PARTITION_AFFINITY_DOMAIN, cl_device_affinity_domain{}},
      {CL_DEVICE_MAX_COMPUTE_UNITS, preset.multiprocessors},
      {CL_DEVICE_MAX_CLOCK_FREQUENCY, preset.clock_mhz},
      {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, cl_uint{3}},
      {CL_DEVICE_MAX_WORK_ITEM_SIZES, std::vector<size_t>{limits.block.x, limits.block.y, limits.block.z}},
      {CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t{limits.threads_per_block}},
      {CL_DEVICE_ADDRESS_BITS, cl_uint{64}},
      {CL_DEVICE_GLOBAL_MEM_SIZE, preset.dram.bytes},
      {CL_DEVICE_MAX_MEM_ALLOC_SIZE, preset.dram.bytes / 4},
      {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE,
       cl_device_mem_cache_type(cache.bytes > 0 ? CL_READ_WRITE_CACHE : CL_NONE)},
      {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, cache.bytes},
      {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, cache.line_bytes},
      {CL_DEVICE_LOCAL_MEM_TYPE, cl_device_local_mem_type{CL_LOCAL}},
      {CL_DEVICE_LOCAL_MEM_SIZE, local_memory_bytes(preset)},
      {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong{limits.constant_bytes}},
      {CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint{8}},
      {CL_DEVICE_MAX_PARAMETER_SIZE, size_t{1024}},
      {CL_DEVICE_MEM_BASE_ADDR_ALIGN, 8 * kBufferAlignment},
      {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, kBufferAlignment},
      {CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool{preset.host.unified_memory}},
      {CL_DEVICE_ERROR_CORRECTION_SUPPORT, cl_bool{preset.dram.ecc}},
      {CL_DEVICE_SINGLE_FP_CONFIG, preset.floats.flushes_denormals ? kFloats - CL_FP_DENORM : kFloats},
      {CL_DEVICE_DOUBLE_FP_CONFIG, has_doubles ? kFloats : 0},
      {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, cl_uint{has_doubles}},
      {CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, cl_uint{has_doubles}},
      {CL_DEVICE_MAX_READ_IMAGE_ARGS, cl_uint{128}},
      {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, cl_uint{8}},
      {CL_DEVICE_MAX_SAMPLERS, cl_uint{16}},
      {CL_DEVICE_IMAGE2D_MAX_WIDTH, kLargestImageSide},
      {CL_DEVICE_IMAGE2D_MAX_HEIGHT, kLargestImageSide},
      {CL_DEVICE_PARTITION_MAX_SUB_DEVICES, cl_uint{0}},
      {CL_DEVICE_PROFILING_TIMER_RESOLUTION, size_t{1}},
      {CL_DEVICE_PRINTF_BUFFER_SIZE, size_t{1} << 20},
      {CL_DEVICE_EXECUTION_CAPABILITIES, cl_device_exec_capabilities{CL_EXEC_KERNEL}},
      {CL_DEVICE_QUEUE_PROPERTIES,
       cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}}};
  for (const cl_uint name : {CL_DEVICE_AVAILABLE, CL_DEVICE_COMPILER_AVAILABLE, CL_DEVICE_LINKER_AVAILABLE,
                             CL_DEVICE_ENDIAN_LITTLE, CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_REFERENCE_COUNT,
                             CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR,
                             CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT,
                             CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
                             CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR,
                             CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
                             CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
                             CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF})
    facts.emplace_back(name, cl_uint{1});
  for (const cl_uint name :
       {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH,
        CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE})
    facts.emplace_back(name, size_t{0});
  return facts;
}

cl_context new_context(const cl_context_properties* properties) {
  const auto context = std::make_shared<Context>();
  for (; properties != nullptr && properties[0] != 0; properties += 2) {
    if (properties[0] == CL_CONTEXT_PLATFORM) need_platform(reinterpret_cast<cl_platform_id>(properties[1]));
    need(properties[0] == CL_CONTEXT_PLATFORM || properties[0] == CL_CONTEXT_INTEROP_USER_SYNC,
         "it has a property that is unknown, or asks to share with a graphics library", CL_INVALID_PROPERTY);
    context->properties.insert(context->properties.end(), properties, properties + 2);
  }
  if (properties != nullptr) context->properties.push_back(0);
  return hand_over(context);
}

using ContextNotice = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

}  // namespace

cl_platform_id opencl::the_platform() { return reinterpret_cast<cl_platform_id>(0xc0'0000'0010); }
cl_device_id opencl::the_device() { return reinterpret_cast<cl_device_id>(0xc0'0000'0020); }

void opencl::need_device(cl_device_id device) {
  need(device == the_device(), "its device is not one from `clGetDeviceIDs`", CL_INVALID_DEVICE);
}

std::uint64_t opencl::local_memory_bytes(const Preset& preset) {
  return std::min(preset.limits.shared_bytes_per_block,
                  preset.vendor == Vendor::Nvidia ? runtime::kSharedWithoutAsking : ~0U);
}

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  return serve([&](Gpu&) { give_list({the_platform()}, room, platforms, count); });
}
cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void* into,
                         size_t* size) {
  return answer({name, room, into, size}, [&](Gpu&) -> std::vector<Fact> {
    need_platform(platform);
    return {{CL_PLATFORM_PROFILE, "FULL_PROFILE"},
            {CL_PLATFORM_VERSION, kVersion},
            {CL_PLATFORM_NAME, "Warpwalk"},
            {CL_PLATFORM_VENDOR, "Warpwalk"},
            {CL_PLATFORM_EXTENSIONS, ""}};
  });
}
void* clGetExtensionFunctionAddress(const char*) { return nullptr; }
void* clGetExtensionFunctionAddressForPlatform(cl_platform_id, const char*) { return nullptr; }

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type types, cl_uint room, cl_device_id* devices,
                      cl_uint* count) {
  return serve([&](Gpu&) {
    need_platform(platform);
    if (count != nullptr) *count = 0;
    need_gpu_among(types);
    give_list({the_device()}, room, devices, count);
  });
}
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* into, size_t* size) {
  return answer({name, room, into, size}, [&](Gpu& gpu) {
    need_device(device);
    return facts_of_device(*gpu.preset);
  });
}
cl_int clRetainDevice(cl_device_id device) {
  return serve([&](Gpu&) { need_device(device); });
}
cl_int clReleaseDevice(cl_device_id device) { return clRetainDevice(device); }

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                           const cl_device_id* devices, ContextNotice, void*, cl_int* status) {
  return create(status, [&](Gpu&) {
    need(count > 0 && devices != nullptr, "it is given no device");
    std::ranges::for_each(std::span(devices, count), need_device);
    return new_context(properties);
  });
}
cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type types,
                                   ContextNotice, void*, cl_int* status) {
  return create(status, [&](Gpu&) {
    need_gpu_among(types);
    return new_context(properties);
  });
}
cl_int clRetainContext(cl_context context) { return retain<Context>(context); }
cl_int clReleaseContext(cl_context context) { return release<Context>(context); }
cl_int clGetContextInfo(cl_context handle, cl_context_info name, size_t room, void* into, size_t* size) {
  return answer({name, room, into, size}, [&](Gpu&) -> std::vector<Fact> {
    const auto context = get<Context>(handle);
    return {{CL_CONTEXT_REFERENCE_COUNT, context->references},
            {CL_CONTEXT_NUM_DEVICES, cl_uint{1}},
            {CL_CONTEXT_DEVICES, the_device()},
            {CL_CONTEXT_PROPERTIES, context->properties}};
  });
}
