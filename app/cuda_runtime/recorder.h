// Notes a program's calls with their real data.
#pragma once

#include <string>

#include "app/cuda_runtime/recording.h"
#include "app/cuda_runtime/stretch.h"
#include "core/exec/launch.h"
#include "core/host/timeline.h"

namespace warpwalk::runtime {

class Recorder {
 public:
  explicit Recorder(const Limits& limits) : limits_(limits) {}

  void add_variable(Address pointer, const std::string& name);
  // `stretch` is the device memory that the call wrote or read, and `memory` its state afterwards.
  void add_call(const HostCall& call, Stretch stretch, const DeviceMemory& memory);
  void add_host_write(Stretch stretch, const DeviceMemory& memory);  // To managed or mapped memory.
  void add_launch(const HostCall& call, const Source& source, const KernelSignature& signature,
                  bool overloaded, const Launch& launch, const DeviceMemory& memory);
  void add_surfaces(const DeviceMemory& memory);  // After that launch.

  void set_label(std::string label) { label_ = std::move(label); }  // For the steps that follow.
  void stop(std::string cause) { recording_.cut_short = std::move(cause); }

  [[nodiscard]] const Recording& recording() const { return recording_; }

 private:
  bool has_room();
  std::string key_for(const Allocation& allocation);
  std::string keep(NumberArray array);
  void add_contents(HostStep step, Stretch stretch, const DeviceMemory& memory);
  Argument argument_for(const std::string& name, const DataType& type, const std::byte* bytes,
                        const DeviceMemory& memory, bool outermost);
  Argument texture_argument(const Texture& texture, const DeviceMemory& memory);

  Limits limits_;
  Recording recording_;
  std::string label_;
  std::vector<Address> surfaces_;  // The arrays of those that the latest launch was given.
  std::uint64_t held_ = 0;         // Bytes of arrays.
};

}  // namespace warpwalk::runtime
