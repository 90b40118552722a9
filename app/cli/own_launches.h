// How `run` gets a whole program's own launches: a confined `exec` records them, and sends them back.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>

#include "app/cli/arguments.h"
#include "app/cuda_runtime/recording.h"
#include "core/base/os_native.h"
#include "core/scene/outcome.h"

namespace warpwalk::cli {

inline constexpr const char* kOwnLaunchesFlag = "--for-run";

struct OwnLaunches {
  std::optional<Scene> scene;
  std::string obstacle;           // Why there is no scene.
  std::vector<Finding> findings;  // Whose cause only the host's side knows.
  std::unique_ptr<os::TemporaryFolder> data;
};

// Empty for a file that is no whole program. Throws InputError.
OwnLaunches own_launches_of(const std::string& file, const Arguments& arguments);
void add_host_findings(const OwnLaunches& own, Outcome& outcome);

// The confined side.
class OwnLaunchSender {
 public:
  // `kernel` is the one that the user chose, or "*". Takes over stdout.
  explicit OwnLaunchSender(std::string kernel);

  // Whether enough has been recorded, given a launch that is under way or has just ended.
  bool has_enough(const Run& run);
  void send(const Finding& finding) const;
  void send(const runtime::Recording& recording) const;
  void send_refusal(const InputError& error, bool has_launched) const;

 private:
  void send_part(const std::string& name, std::string_view bytes) const;

  std::string kernel_;
  std::FILE* channel_;
  std::uint64_t launches_ = 0, instructions_ = 0;
  bool has_kernel_ = false;
};

}  // namespace warpwalk::cli
