// Puts into words the faults that the executor meets: bad addresses, failed asserts and the like.
#pragma once

#include "core/analysis/reporter.h"

namespace warpwalk {

class FaultReporting : public Observer {
 public:
  // Undefined shuffles do no harm on hardware, so they are reported only when checking.
  FaultReporting(const Reporter& reporter, bool checks) : reporter_(reporter), checks_(checks) {}
  [[nodiscard]] Detail detail() const override { return Detail::Rare; }
  void on_fault(Cycle now, const Fault& fault) override;

 private:
  Reporter reporter_;
  bool checks_;
};

}  // namespace warpwalk
