// Notes a program's calls with their real data, and writes them as a scene with steps.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/runtime/host_memory.h"
#include "core/base/array_file.h"
#include "core/exec/launch.h"
#include "core/scene/scene.h"

namespace warpwalk::runtime {

class Recorder {
 public:
  explicit Recorder(const Limits& limits) : limits_(limits) {}

  void add_variable(Address pointer, const std::string& name);
  // `stretch` is the device memory that the call wrote or read, and `memory` its state afterwards.
  void add_call(const HostCall& call, Stretch stretch, const DeviceMemory& memory);
  void add_launch(const HostCall& call, const Source& source, const KernelSignature& signature,
                  bool overloaded, const Launch& launch, const DeviceMemory& memory);

  // The data goes into a folder beside `file`. Throws InputError.
  void write(const std::string& file, const std::string& preset) const;
  [[nodiscard]] bool is_cut_short() const { return full_; }

 private:
  struct Recorded {
    std::string name;  // Empty until a kernel's parameter gives it one.
    std::uint64_t bytes = 0;
    DataTypePtr element;  // Of the first parameter that points at it, where that is not inside a struct.
    Scalar scalar = Scalar::U8;
    bool is_variable = false, pinned = false;
  };

  std::string key_for(const Allocation& allocation);
  std::string keep(NumberArray array);
  void add_contents(HostStep step, Stretch stretch, const DeviceMemory& memory);
  Argument argument_for(const std::string& name, const DataType& type, const std::byte* bytes,
                        const DeviceMemory& memory, bool outermost);
  Argument texture_argument(const Texture& texture, const DeviceMemory& memory);
  void name_sources(Scene& scene) const;

  Limits limits_;
  // By the address in decimal, which stands in for the name in `steps_` until the scene is written.
  std::map<std::string, Recorded> buffers_;
  std::vector<std::string> order_;
  std::vector<HostStep> steps_;
  std::vector<NumberArray> arrays_;  // A fill's file is a position in this.
  std::vector<const Source*> sources_;
  std::uint64_t held_ = 0;
  bool full_ = false;
};

// The live allocation that holds this address, or ends at it.
const Allocation* allocation_at(const DeviceMemory& memory, Address at);

}  // namespace warpwalk::runtime
