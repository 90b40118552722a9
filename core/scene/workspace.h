// A scene's compiled source and device memory, which outlast each of its launches.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/scene/buffer_maker.h"
#include "core/scene/prepare.h"

namespace warpwalk {

class Workspace {
 public:
  // Compiles, and sets the scene's `variables`. Throws InputError, as the rest does.
  Workspace(const Scene& scene, const Preset& preset, const PrepareOptions& options);

  [[nodiscard]] const KernelSignature& signature_for(const KernelCall& call) const;
  std::shared_ptr<const Kernel> kernel_for(const KernelCall& call);
  // Adds the buffers that the call's arguments describe.
  std::shared_ptr<const Plan> plan(const KernelCall& call);
  [[nodiscard]] Prepared prepared(const KernelCall& call, std::shared_ptr<const Plan> plan) const;
  [[nodiscard]] std::vector<Buffer> arguments_then_variables() const;

  BufferMaker buffer_maker() { return {memory, buffers, file_, options_.limits}; }
  [[nodiscard]] const Source& source() const { return source_; }

  DeviceMemory memory;
  std::vector<Buffer> buffers;

 private:
  void add_variables(const std::vector<Argument>& values);

  std::string file_;
  PrepareOptions options_;
  std::shared_ptr<const Preset> preset_;
  Source source_;
  LoadedModule module_;
  std::vector<KernelSignature> kernels_;
  // By symbol and carve-out.
  std::map<std::pair<std::string, std::uint32_t>, std::shared_ptr<const Kernel>> loaded_;
};

}  // namespace warpwalk
