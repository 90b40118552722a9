// The examples and presets that come with Warpwalk, as menus list them.
#pragma once

#include <string>
#include <vector>

#include "core/preset/preset.h"

namespace warpwalk {

struct Example {
  std::string id;     // "banks", for assets/examples/banks.yaml.
  std::string title;  // The comment on the scene's first line.
  std::string file;
};

const std::vector<Example>& examples();            // The opening scene is first.
const std::vector<Example>& example_talks();       // Their ids are whole file names, as in "tiling.talk".
const std::vector<Example>& lecturers_examples();  // Those of lecturers_files that are no lessons or presets.
bool is_preset_file(const std::string& file);
// The lesson, example or talk that an address's fragment names. Throws InputError.
std::string shipped_file_named(const std::string& name);
// The file itself if it exists or is no example's name.
std::string file_or_example(const std::string& name);
bool is_bundled(const std::string& file);  // An example or a lesson that comes with Warpwalk.

const std::vector<Preset>& builtin_presets();
// Those, then the user's own that can be read.
const std::vector<Preset>& offered_presets();

}  // namespace warpwalk
