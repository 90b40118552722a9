#include "core/scene/launches.h"

#include <algorithm>

namespace warpwalk {

LaunchSummary summary_of(const Run& run) {
  const Launch& launch = run.plan().launch;
  return {launch.kernel->name, launch.grid, launch.block, run.now(), run.counters()};
}

double share_of_gpu(const Plan& plan) {
  return std::min(1.0, static_cast<double>(plan.launch.grid.volume()) / plan.preset().multiprocessors);
}

void fold_findings(std::vector<Finding>& into, std::vector<Finding> more) {
  const std::size_t earlier = into.size();
  for (Finding& finding : more) {
    const auto same = std::find_if(into.begin(), into.begin() + earlier, [&](const Finding& other) {
      return other.kind == finding.kind && other.file == finding.file && other.lines == finding.lines;
    });
    if (same != into.begin() + earlier)
      same->count += finding.count;
    else
      into.push_back(std::move(finding));
  }
}

}  // namespace warpwalk
