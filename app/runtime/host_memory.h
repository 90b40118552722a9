// Host memory that the GPU knows of: pinned, mapped and managed. The host's bytes are the true ones between
// launches.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "app/runtime/stretch.h"
#include "core/host/timeline.h"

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
  void remove(Address start);
  HostBlock* find(Address at);

  // Both return the stretches of device memory that changed.
  std::vector<Stretch> send_changes(DeviceMemory& device) const;
  std::vector<Stretch> fetch_changes(const DeviceMemory& before, const DeviceMemory& after) const;

  // Work is done at once, so a missing wait would go unseen. A stretch that is still to be waited for is
  // therefore closed to the program, and a fault there gives it away.
  struct Awaited {
    Stretch stretch;
    HostTimeline::Ticket ticket;
    std::string writer;  // "the kernel `add`"
    bool touched = false;
  };
  void await(Awaited awaited);
  // Returns those that the program touched.
  std::vector<Awaited> open_awaited();
  void close_awaited(const HostTimeline& timeline);
  bool on_fault(Address at);

 private:
  std::map<Address, HostBlock> blocks_;
  std::vector<Awaited> awaited_;
};

}  // namespace warpwalk::runtime
