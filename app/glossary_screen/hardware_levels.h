// The hardware's levels: lane, SIMD unit, multiprocessor and card, each drawn as a set of the one before.
#pragma once

#include "core/glossary/glossary.h"
#include "render/ui/ui.h"

namespace warpwalk {

// Returns the concept of a rung that was clicked, or null.
const Concept* draw_hardware_levels(Ui& ui, Rect area, const Preset& preset, Vocabulary vocabulary,
                                    const Concept* chosen);

}  // namespace warpwalk
