// Catches the host using memory that work under way still needs. That work is in fact done at once, so the
// mistake would go unseen: its pages are therefore closed to the program, and a fault gives it away.
#pragma once

#include <functional>

#include "app/cuda_runtime/host_memory.h"
#include "core/base/os_native.h"
#include "core/host/pending_work.h"

namespace warpwalk::runtime {

class HostWatch {
 public:
  // Is told of each access to a watched page, and returns whether it was a mistake.
  using Judge = std::function<bool(Stretch access, bool writes)>;
  explicit HostWatch(Judge judge) : judge_(std::move(judge)) {}

  void watch(const HostBlock& block, const HostWork& work);
  void forget(const HostBlock& block);  // While the pages are open.

  // The pages are open during each call of the runtime, and closed in between.
  void open();
  void close(const HostTimeline& timeline);

  [[nodiscard]] bool is_closed(Stretch stretch) const { return access_to(stretch) != os::PageAccess::All; }
  os::AfterFault on_fault(Address at);  // For a closed page.
  void after_step();

 private:
  struct Span {
    Stretch stretch;
    os::PageAccess access;
    HostTimeline::Ticket ticket;
    Stretch closable;  // A page that holds the program's other data too must stay open.
  };
  struct Copy {
    Address start;
    std::vector<std::byte> bytes;
  };

  void add(const Span& span);
  [[nodiscard]] os::PageAccess access_to(Stretch stretch) const;

  Judge judge_;
  std::vector<Span> spans_;
  std::vector<Copy> copies_;  // Of what could not be closed, so that at least a change shows.
  bool closed_ = false;
  std::uint64_t steps_ = 0;
};

}  // namespace warpwalk::runtime
