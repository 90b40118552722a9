// Finds the mistakes that lie between a program's calls: missing waits, races between streams, and memory
// that was never set. Host memory goes by the host's addresses here, even where a kernel uses others.
#pragma once

#include <set>

#include "app/cuda_runtime/call_sites.h"
#include "app/cuda_runtime/host_watch.h"
#include "core/host/unset_memory.h"

namespace warpwalk::runtime {

class HostChecks {
 public:
  // Gets each finding or note, with the sites that take part in it.
  using Teller = std::function<void(Finding, const std::vector<Site>&, bool is_mistake)>;
  // The first four must outlive this.
  HostChecks(const DeviceMemory& memory, HostMemory& host, const HostTimeline& timeline, CallSites& sites,
             Teller teller);

  void on_allocate(Stretch stretch) { unset_.add(stretch.start, stretch.bytes); }
  void count_as_set(Stretch stretch) { unset_.bytes.remove(stretch.start, stretch.bytes); }
  void on_free(const HostBlock& block);
  [[nodiscard]] const ByteSet& unset() const { return unset_.bytes; }

  // Each of these takes work that the timeline has just been given.
  void on_work(HostWork work);
  // One row of `from` goes to the same row of `to`.
  void on_copy(HostWork work, const std::vector<Stretch>& from, const std::vector<Stretch>& to);
  // `counts` are the numbers that might be lengths of its arrays.
  void on_launch(HostWork work, const std::set<std::uint64_t>& counts, std::uint64_t threads);

  // By the program's own code. Returns whether it is a mistake.
  bool on_host_access(Stretch stretch, bool writes);
  void before_call();
  void after_call();
  void finish();

  HostWatch watch;

 private:
  // How far into an allocation the copies in one direction have reached.
  struct Copied {
    std::uint64_t bytes = 0;
    Site site = 0;
  };
  using Direction = std::pair<Address, bool>;  // The allocation, and whether to the GPU.

  void tell(Finding mistake, const std::vector<Site>& sites) const { tell_(std::move(mistake), sites, true); }
  [[nodiscard]] std::string name_of_memory(Address at) const;
  void note_extent(Stretch stretch, bool to_device, Site site);
  void review_extents(Address allocation);

  const DeviceMemory& memory_;
  HostMemory& host_;
  const HostTimeline& timeline_;
  CallSites& sites_;
  Teller tell_;
  UnsetMemory unset_;
  PendingWork pending_;
  std::map<Direction, Copied> copied_;
  std::set<std::uint64_t> counts_;
  bool in_call_ = false;
};

}  // namespace warpwalk::runtime
