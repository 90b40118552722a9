// Something that can be changed between runs: an argument, the launch, or a preset's field.
#pragma once

#include <string>
#include <vector>

#include "core/preset/fields.h"
#include "core/scene/scene.h"

namespace warpwalk {

struct Knob {
  enum class Kind : std::uint8_t { Argument, Block, Grid, Registers, SharedBytes, PresetField };
  Kind kind = Kind::Block;
  std::string name;  // As `--vary` takes it.
  const Field* field = nullptr;

  [[nodiscard]] bool is_in_bytes() const {
    return field != nullptr ? field->unit == "bytes" : kind == Kind::SharedBytes;
  }
  [[nodiscard]] std::string label() const;
  [[nodiscard]] std::string display(double value) const;
  [[nodiscard]] double value_in(const Scene& scene, const Preset& preset) const;
  // Of any knob but a preset's field. A new block size keeps the number of threads in x, and all of a scene's
  // launches are turned together.
  void turn(Scene& scene, double value) const;
};

// The scene's plain numeric arguments, then its launch.
std::vector<Knob> scene_knobs(const Scene& scene);
Knob field_knob(const Field& field);
// "args.NAME" and "preset.PATH" settle a name that could be either. Throws InputError.
Knob find_knob(const Scene& scene, std::string_view name);

// The first launch's, which may leave more or less room for threads in x.
Dim3 first_block_of(const Scene& scene);

}  // namespace warpwalk
