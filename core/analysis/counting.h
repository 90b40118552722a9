// The observer that fills in each instruction's counters.
#pragma once

#include "core/analysis/counters.h"
#include "core/exec/launch.h"
#include "core/exec/observer.h"

namespace warpwalk {

class Counting : public Observer {
 public:
  Counting(const Plan& plan, std::vector<Counters>& by_instruction)
      : plan_(plan), by_instruction_(by_instruction) {}
  void on_issue(const Issue& issue) override;

 private:
  void count_access(const Issue& issue, const Access& access, Counters& counters) const;
  void count_timing(const Issue& issue, Counters& counters);

  const Plan& plan_;
  std::vector<Counters>& by_instruction_;
};

}  // namespace warpwalk
