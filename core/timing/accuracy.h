// How far the cycle model may be trusted, in the words that every report and view uses.
#pragma once

#include <string>

#include "core/preset/preset.h"

namespace warpwalk {

// The mean error on the held-out kernels of docs/accuracy.md.
inline constexpr double kTypicalCycleError = 0.12;

// Whether a real card might rank two modelled times the other way round.
bool within_model_error(double one, double other);

// For beside a figure: "a model, typically 12% off".
std::string model_caveat(const Preset& preset);

}  // namespace warpwalk
