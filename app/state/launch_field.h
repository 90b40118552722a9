// The lines of a launch, each edited as it would be written in a scene.
#pragma once

#include <string>
#include <vector>

#include "core/session/command.h"
#include "render/editor/text_buffer.h"

namespace warpwalk {

struct LaunchField {
  enum class Kind : std::uint8_t { Grid, Block, SharedBytes, Seed, Argument, Variable };
  Kind kind;
  std::string name;
  std::string applied;  // The last text that could be read.
  TextBuffer text;
  std::string error;

  // Returns whether there was an edit and it went into the setup. One that cannot be read sets `error`.
  bool apply_to(Setup& setup);
};

std::vector<LaunchField> launch_fields(const Setup& setup);

}  // namespace warpwalk
