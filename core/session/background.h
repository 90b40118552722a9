// The runs that go on beside the one on screen: a survey to the end, a warp timeline, and the checks.
#pragma once

#include "core/session/frame.h"
#include "core/session/history.h"

namespace warpwalk {

class Background {
 public:
  // `earlier` are the checks of the same kernel in its other build, if they are known.
  Background(std::shared_ptr<const Loaded> loaded, const History& history, std::uint32_t multiprocessor,
             std::shared_ptr<const CheckResults> earlier);

  // Each does a few milliseconds of work, and returns false if it had none.
  bool survey_more(History& history);
  bool trace_more(const History& history, std::uint32_t multiprocessor);
  bool check_more();
  void abandon();  // What has been found stays.

  // Brings the three below up to date with unfinished work. Finished work publishes itself.
  void publish();
  std::shared_ptr<const Survey> survey;
  std::shared_ptr<const WarpTimeline> timeline;
  std::shared_ptr<const CheckResults> checks;

  HostNarrator host;

 private:
  void publish_survey();

  std::shared_ptr<const Loaded> loaded_;
  std::optional<Snapshot> surveyor_, tracer_;  // With no tracer, the surveyor fills the warp timeline too.
  std::optional<Run> checker_;
  ChipTimeline chip_;
  std::optional<WarpTimeline> warps_;  // While it is being filled.
  Pace survey_pace_, trace_pace_;
  bool abandoned_ = false;
};

}  // namespace warpwalk
