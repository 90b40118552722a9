// The Host view's own time. It follows the launch on screen, until the user drags or plays it.
#pragma once

#include <optional>

#include "core/glossary/terms.h"
#include "core/session/frame.h"

namespace warpwalk {

struct HostViewState {
  Vocabulary vocabulary = Vocabulary::Nvidia;  // For the names of calls.
  std::optional<double> microseconds;          // Nothing while it follows the launch.
  bool playing = false;
  double seconds = 0;  // Of the last picture, like `cycle`.
  std::optional<double> cycle;

  // Returns the moment to show, in microseconds. Moving the run's cycle goes back to following it.
  double tick(const Frame& frame, double now_cycle, double now_seconds);
  void hold_at(std::optional<double> moment);
  void go_to(const HostStory& story, const Finding& finding);  // The call that makes the mistake.
};

// Whether this is the launch that the other views show.
bool is_shown_launch(const Frame& frame, const HostCall& call);

}  // namespace warpwalk
