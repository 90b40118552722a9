// One moment of a session as a file that reopens exactly: scene, edits, preset, cycle, view and selection.
#pragma once

#include <array>

#include "core/session/caption.h"

namespace warpwalk {

inline constexpr std::string_view kMomentEnding = ".moment";

struct Moment {
  Setup setup;
  Cycle cycle = 0;
  View view = View::Chip;
  std::array<double, 3> camera{1, 0.5, 0.5};  // The zoom, and the centre as fractions of the stage.
  Selection selection;
  Stops stops;
};

// The source's text goes into the file; headers, data files and a preset file are only named.
Moment moment_of(const Frame& frame, View view);
std::string to_yaml(const Moment& moment, const std::string& file);
Moment load_moment(const std::string& file, const Limits& limits = {});  // Throws InputError.
std::vector<Command> commands_for(const Moment& moment);

// The name of the source's file, without its folder.
std::string source_name(const Loaded& loaded);

}  // namespace warpwalk
