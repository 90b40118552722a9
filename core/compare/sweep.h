// One scene run again and again while one thing changes: an argument, the launch, or a preset's field.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/compare/metrics.h"
#include "core/preset/fields.h"

namespace warpwalk {

struct Knob {
  enum class Kind : std::uint8_t { Argument, Block, Grid, Registers, SharedBytes, PresetField };
  Kind kind = Kind::Block;
  std::string name;  // As `--vary` takes it.
  const Field* field = nullptr;

  [[nodiscard]] std::string label() const;
  [[nodiscard]] std::string display(double value) const;
  [[nodiscard]] double value_in(const Scene& scene, const Preset& preset) const;
};

// The scene's plain numeric arguments, then its launch.
std::vector<Knob> scene_knobs(const Scene& scene);
Knob field_knob(const Field& field);
// "args.NAME" and "preset.PATH" settle a name that could be either. Throws InputError.
Knob find_knob(const Scene& scene, std::string_view name);

// "1,2,4", "1..8", "32..256:32" or "1..1024:x2", joined by commas. Throws InputError.
std::vector<double> parse_sweep_values(const Knob& knob, std::string_view text, std::size_t most_values);
// About a dozen around the present value, for a sweep that names none.
std::vector<double> suggested_values(const Knob& knob, const Scene& scene, const Preset& preset);

struct Sweep {
  Knob knob;
  std::vector<double> values;
  std::vector<Preset> presets;

  // Every value on the first preset, then on the next. A new block size keeps the number of threads in x.
  [[nodiscard]] std::vector<Trial> trials(const Scene& scene) const;
  [[nodiscard]] Chart chart(std::span<const TrialResult> results, const Metric& metric) const;
};

}  // namespace warpwalk
