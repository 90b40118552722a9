// The figures that a lesson's formulas can name, apart from the counters and metrics.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/lesson/formula.h"
#include "core/preset/preset.h"

namespace warpwalk {

class Figures;

struct NamedFigure {
  std::string_view name;
  std::size_t arguments;
  bool modelled;  // It comes from the cycle model, so it is an estimate.
  Quantity (*read)(Figures&, std::span<const Quantity> arguments);  // Throws InputError.
};

std::span<const NamedFigure> named_figures();
// What `gpu.PATH` stands for. Throws InputError.
Quantity preset_figure(const Preset& preset, std::string_view path);

}  // namespace warpwalk
