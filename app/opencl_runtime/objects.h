// The things that an OpenCL program holds handles to.
#pragma once

#include <map>
#include <optional>

#include "app/opencl_runtime/calls.h"

namespace warpwalk::opencl {

// There is one of each.
cl_platform_id the_platform();
cl_device_id the_device();
void need_device(cl_device_id device);
std::uint64_t local_memory_bytes(const Preset& preset);
inline constexpr std::size_t kLargestImageSide = 16384;
inline constexpr cl_uint kBufferAlignment = 128;  // Of a sub-buffer's origin, in bytes.

struct Context : Object {
  using Handle = cl_context;
  static constexpr const char* kNoun = "context";
  static constexpr cl_int kInvalid = CL_INVALID_CONTEXT;

  std::vector<cl_context_properties> properties;
};

struct InContext : Object {
  std::shared_ptr<Context> context;
};

// Throws unless the object is of the same context as `user`.
template <class T>
std::shared_ptr<T> get_beside(const InContext& user, const void* handle) {
  std::shared_ptr<T> object = get<T>(handle);
  if (object->context != user.context)
    throw Failure{CL_INVALID_CONTEXT, std::string("its ") + T::kNoun + " belongs to another context"};
  return object;
}

template <class T>
std::shared_ptr<T> make_in(std::shared_ptr<Context> context) {
  auto object = std::make_shared<T>();
  object->context = std::move(context);
  return object;
}

// A stream of the GPU's. It keeps its commands in order, as even an out-of-order queue may.
struct Queue : InContext {
  using Handle = cl_command_queue;
  static constexpr const char* kNoun = "queue";
  static constexpr cl_int kInvalid = CL_INVALID_COMMAND_QUEUE;

  cl_command_queue_properties properties = 0;
  std::uint32_t number = 0;
  std::size_t held_back = 0;  // Commands that wait for a user event.

  [[nodiscard]] cudaStream_t stream() const { return reinterpret_cast<cudaStream_t>(Address{number}); }
};

struct Event : InContext {
  using Handle = cl_event;
  static constexpr const char* kNoun = "event";
  static constexpr cl_int kInvalid = CL_INVALID_EVENT;

  std::shared_ptr<Queue> queue;  // Null for a user event.
  cl_command_type type = CL_COMMAND_USER;
  cl_int status =
      CL_SUBMITTED;  // CL_COMPLETE once its command is on the timeline; negative if it never will be.
  std::string name;  // On the timeline.
  double queued = 0, start = 0, end = 0;
  std::vector<std::function<void(cl_int)>> callbacks;
};

// A buffer or an image.
struct Memory : InContext {
  using Handle = cl_mem;
  static constexpr const char* kNoun = "buffer or image";
  static constexpr cl_int kInvalid = CL_INVALID_MEM_OBJECT;

  struct Image {
    cl_image_format format;
    std::size_t width, height, pixel_bytes;
    std::uint64_t texture;
  };
  struct Mapping {
    std::array<std::size_t, 3> size;
    Address start;
    std::size_t pitch, host_pitch;
    bool writes;
  };

  ~Memory() override;

  Gpu* gpu = nullptr;
  cl_mem_flags flags = 0;
  Address data = 0;
  std::size_t bytes = 0;
  std::shared_ptr<Memory> parent;  // Of a sub-buffer.
  std::optional<Image> image;
  Address host = 0;  // Where it is mapped: the program's own array, or one that is made on first use.
  std::size_t host_pitch = 0;
  std::multimap<const void*, Mapping> mappings;
  std::vector<std::function<void()>> on_release;
};

struct ImageSampler : InContext {
  using Handle = cl_sampler;
  static constexpr const char* kNoun = "sampler";
  static constexpr cl_int kInvalid = CL_INVALID_SAMPLER;

  cl_addressing_mode addressing = CL_ADDRESS_NONE;
  Sampler sampler;
};

struct Program : InContext {
  using Handle = cl_program;
  static constexpr const char* kNoun = "program";
  static constexpr cl_int kInvalid = CL_INVALID_PROGRAM;

  // Throws InputError. Some of what a launch says is compiled in, as these macros.
  const Compiled& compiled_with(Gpu& gpu, const std::vector<std::string>& launch_defines);
  [[nodiscard]] const std::vector<KernelSignature>& kernels() const;  // Throws unless it has been built.

  Source source;
  std::string options, log;
  bool is_from_binary = false;
  cl_build_status status = CL_BUILD_NONE;
  std::map<std::vector<std::string>, std::shared_ptr<const Compiled>> builds;
};

struct KernelObject : InContext {
  using Handle = cl_kernel;
  static constexpr const char* kNoun = "kernel";
  static constexpr cl_int kInvalid = CL_INVALID_KERNEL;

  struct Given {
    std::vector<std::byte> bytes;
    cl_mem memory = nullptr;  // The kernel does not keep it alive.
    std::size_t local_bytes = 0;
  };

  std::shared_ptr<Program> program;
  const KernelSignature* signature = nullptr;  // The GPU knows the kernel by this address.
  std::vector<std::optional<Given>> arguments;
};

}  // namespace warpwalk::opencl
