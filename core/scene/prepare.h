// From a scene to a launch that is ready to run. Everything here throws InputError.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/exec/device_memory.h"
#include "core/exec/launch.h"
#include "core/preset/preset.h"
#include "core/scene/scene.h"

namespace warpwalk {

// A named stretch of device memory: an argument, a texture's texels, or a __device__ or __constant__
// variable.
struct Buffer {
  std::string name;
  Address pointer = 0;
  DataTypePtr element;  // Never null.
  std::uint64_t count = 0;
  std::uint32_t columns = 0;  // The length of a row, where it is a matrix or a picture.
  Space space = Space::Global;
  bool read_only = false;  // To the kernel.
  bool is_variable = false;
  bool filled = false;        // The scene gives it contents other than zeros.
  std::uint64_t texture = 0;  // Its handle, where these are a texture's texels.

  [[nodiscard]] std::uint64_t bytes() const { return count * element->bytes; }
};

struct PrepareOptions {
  Build build = Build::Optimised;
  std::uint64_t seed = 0;
  Limits limits;
};

// Run(prepared.plan, prepared.memory, options) starts it; the copy of the memory is cheap.
struct Prepared {
  Source source;
  std::shared_ptr<const Compiled> compiled;
  std::vector<KernelSignature> kernels;  // All that the source offers, also where it is PTX.
  KernelSignature signature;             // The chosen one.
  std::shared_ptr<const Plan> plan;      // Holds the Launch, its Kernel and the Preset.
  DeviceMemory memory;                   // As the launch finds it.
  std::vector<Buffer> buffers;
  std::optional<Source> origin;  // What PTX was compiled from, where that file lies beside it.

  [[nodiscard]] const Source& shown_source() const { return origin ? *origin : source; }
};

// Of a scene with steps, this prepares launch `shown_launch`, having computed the steps before it.
Prepared prepare(const Scene& scene, const Preset& preset, const PrepareOptions& options = {});

// `chosen` wins if it is not empty, then the scene's own, then the default.
Preset preset_for(const Scene& scene, const std::string& chosen = "", const Limits& limits = {});

const Buffer* find_buffer(const std::vector<Buffer>& buffers, std::string_view name);
// Forgives letter case, and refuses an unknown name at `place`.
const Buffer& choose_buffer(const std::vector<Buffer>& buffers, const std::string& name, const Place& place);
std::string bytes_of(const Buffer& buffer, const DeviceMemory& memory);
// Every number in order, a struct's members included.
std::vector<double> numbers_of(const Buffer& buffer, const DeviceMemory& memory);
std::string npy_file_name(std::string buffer_name);
// Writes FOLDER/NAME.npy for each.
void save_buffers(const std::vector<Buffer>& buffers, const DeviceMemory& memory, const std::string& folder);

// Errors in a scene's `code` have the code's own line numbers; this gives them the scene file's.
InputError placed_in_scene(const InputError& error, const Scene& scene);

}  // namespace warpwalk
