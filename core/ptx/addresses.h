// clang works most addresses out from the start. A GPU's own compiler reaches one from another, by an offset
// or by a single multiply-add, and drops the arithmetic that this leaves unused.
#pragma once

#include "core/ptx/body.h"

namespace warpwalk::ptx {

// Folds that arithmetic, and marks its results as needing no register. The instructions still run.
void fold_related_addresses(Body& body);

}  // namespace warpwalk::ptx
