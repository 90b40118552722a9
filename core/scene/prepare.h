// From a scene to a launch that is ready to run. Everything here throws InputError.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/exec/device_memory.h"
#include "core/exec/launch.h"
#include "core/preset/preset.h"
#include "core/scene/buffer.h"
#include "core/scene/scene.h"

namespace warpwalk {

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

}  // namespace warpwalk
