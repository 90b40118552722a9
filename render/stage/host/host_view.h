// The Host view: the CPU, the link and the GPU at one moment, over a timeline of the host's calls.
#pragma once

#include <optional>
#include <string_view>

#include "core/glossary/terms.h"
#include "core/session/host_story.h"
#include "render/canvas/geometry.h"

namespace warpwalk {

struct Stage;

// The host's clock follows the launch on screen, until the user drags or plays it.
struct HostViewState {
  Vocabulary vocabulary = Vocabulary::Nvidia;  // For the names of calls.
  std::optional<double> microseconds;
  bool playing = false;
  double seconds = 0;
  std::optional<double> cycle;  // Of the last picture.

  void go_to(const HostStory& story, const Finding& finding);  // The call that makes the mistake.
};

// Empty where that vendor's API needs no call.
std::string_view api_name(const HostCall& call, Vocabulary vocabulary, bool unified_memory);
// "copies `a` to the GPU"
std::string call_phrase(const HostCall& call, bool unified_memory);

void draw_host(const Stage& stage, Rect area, HostViewState& state);
void draw_host_machines(const Stage& stage, Rect area, double now, Vocabulary vocabulary);

}  // namespace warpwalk
