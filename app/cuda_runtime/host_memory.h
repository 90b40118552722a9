// Host memory that the GPU knows of: pinned, mapped and managed. The host's bytes are the true ones between
// launches.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "app/cuda_runtime/stretch.h"

namespace warpwalk::runtime {

struct HostBlock {
  enum class Owner : std::uint8_t { Program, Pages, Heap };
  Stretch host;
  Address device = 0;  // Where kernels find it; equal to `host.start` if the owner is Pages.
  Owner owner = Owner::Program;
  bool managed = false;
  bool reachable = false;  // By kernels, so it is brought into step around each launch.

  [[nodiscard]] bool is_registered() const { return owner == Owner::Program && !managed; }
};

class HostMemory {
 public:
  void add(const HostBlock& block) { blocks_[block.host.start] = block; }
  void remove(Address start) { blocks_.erase(start); }
  HostBlock* find(Address at);

  // Returns the stretches of device memory that changed.
  std::vector<Stretch> send_changes(DeviceMemory& device) const;
  void fetch_changes(const DeviceMemory& before, const DeviceMemory& after) const;

  [[nodiscard]] const std::map<Address, HostBlock>& blocks() const { return blocks_; }

 private:
  std::map<Address, HostBlock> blocks_;
};

}  // namespace warpwalk::runtime
