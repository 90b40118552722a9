// One moment of a session as a file that reopens exactly: scene, edits, preset, cycle, view and selection.
#pragma once

#include <array>

#include "core/base/yaml.h"
#include "core/moment/comparison.h"
#include "core/moment/packed_files.h"
#include "core/session/frame.h"
#include "core/session/view.h"

namespace warpwalk {

inline constexpr std::string_view kMomentEnding = ".moment";

struct Moment {
  Setup setup;
  Cycle cycle = 0;
  View view = View::Chip;
  std::array<double, 3> camera{1, 0.5, 0.5};  // The zoom, and the centre as fractions of the stage.
  Selection selection;
  Stops stops;
  DataLook data;
  std::optional<Comparison> comparison;  // If there is one, it is what the moment shows.
};

Moment start_of(const Loaded& loaded);
Moment moment_of(const Frame& frame, View view);

struct PackedMoment {
  std::string text;
  PackingList list;
};
// The whole moment as one file, with the headers and data of its run. Throws InputError.
PackedMoment pack_moment(Moment moment, const Loaded& loaded);
// Quicker, for use on this computer: it holds the source and the GPU, but only names headers and data.
std::string to_yaml(const Moment& moment, const std::string& file);

Moment load_moment(const std::string& file, const Limits& limits = {});  // Throws InputError.
Moment parse_moment(std::string_view text, const std::string& file, const Limits& limits);  // Likewise.
std::vector<Command> commands_for(const Moment& moment);
// One whose whole text is a value in another file. Its scene's file ends in kInnerMoment. Throws InputError.
inline constexpr std::string_view kInnerMoment = "#moment";
Moment read_inner_moment(const yaml::Node& text, const Limits& limits);

// All of a moment but its setup, as keys of a map.
std::vector<std::string> place_keys();
void write_place(yaml::Value& map, const Moment& moment);
void read_place(const yaml::Node& map, Moment& moment);  // Throws InputError.

DataLook read_data_look(const yaml::Node& node);            // Throws InputError.
std::array<double, 3> read_camera(const yaml::Node& node);  // Throws InputError.

}  // namespace warpwalk
