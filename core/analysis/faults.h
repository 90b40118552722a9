// Puts into words what stops a kernel on any run: bad addresses, failed asserts, deadlock and endless loops.
#pragma once

#include "core/analysis/finding_log.h"

namespace warpwalk {

class FaultReporting : public Observer {
 public:
  // Undefined shuffles do no harm on hardware, so they are reported only when checking.
  FaultReporting(const Reporter& reporter, bool checks, bool is_timed)
      : reporter_(reporter), checks_(checks), is_timed_(is_timed) {}
  [[nodiscard]] Detail detail() const override { return Detail::Rare; }
  void on_fault(Cycle now, const Fault& fault) override;

 private:
  Reporter reporter_;
  bool checks_, is_timed_;
};

// For a launch that ended without completing. `blocks` are those still resident.
void report_unfinished(const Reporter& reporter, std::span<const Block* const> blocks, Cycle now);

}  // namespace warpwalk
