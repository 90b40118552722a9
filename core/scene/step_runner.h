// Carries out a scene's steps: values in the order written, and times as streams and the link allow.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/host/timeline.h"
#include "core/scene/outcome.h"
#include "core/scene/workspace.h"

namespace warpwalk {

class StepRunner {
 public:
  // The scene and the preset must outlive this. Everything throws InputError.
  StepRunner(const Scene& scene, const Preset& preset, const PrepareOptions& prepare_options,
             RunOptions run_options, ProgressReport progress);

  // Call one of these, once.
  Prepared prepare_shown();
  Outcome finish();

 private:
  // What the host can know of a buffer.
  struct Custody {
    bool pinned = false;
    bool needs_copy_in = false;  // Its `fill` has not reached the GPU.
    bool needs_copy_out = false;
    bool exists = true;
    std::vector<HostTimeline::Ticket> pending;  // Work that the host must wait for before it reads.
    int pending_line = 0;
  };

  void add_shared_buffers();
  [[nodiscard]] const Parameter* first_use_of(const std::string& buffer) const;
  const Buffer& existing(const std::string& name, const Place& place);
  void perform(const Step& step);
  void store_pointer(const Step& step, const Buffer& buffer);
  void transfer(const Step& step, Buffer buffer, HostCall call);
  void read(const Step& step, const Buffer& buffer);
  void wait(const Step& step, HostCall call);
  void launch(const Step& step, const std::shared_ptr<const Plan>& plan);
  void check_inputs(const Step& step, const Argument& argument);
  void report(const char* kind, std::vector<int> lines, std::string message, std::string fix);

  const Scene& scene_;
  const Preset& preset_;
  RunOptions options_;
  ProgressReport progress_;
  Workspace workspace_;
  DeviceMemory host_;  // The host's copy of each buffer, at the same address.
  HostTimeline timeline_;
  std::map<std::string, Custody> custody_;
  std::optional<Prepared> shown_;
  std::optional<Run> shown_run_;
  std::uint32_t launch_steps_ = 0;
  std::string output_;
  std::vector<Finding> findings_, notes_;
  std::vector<LaunchSummary> launches_;
};

}  // namespace warpwalk
