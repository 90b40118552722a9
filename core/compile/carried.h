// PTX that travels inside a file, so that the file opens on a computer with no compiler.
#pragma once

#include "core/compile/compile.h"

namespace warpwalk {

struct CarriedPtx {
  Build build = Build::Written;
  unsigned warp_width = 32;
  std::string card;    // Empty for a source that does not ask which it is.
  std::string file;    // Where the source lay.
  std::string answer;  // The compiler's, encoded.
  bool operator==(const CarriedPtx&) const = default;
};

CarriedPtx carry(const Source& source, Build build, const Limits& limits);  // Throws InputError.

// From now on `compile` gives this for the source, but only if the compiler is missing.
void offer_carried(const Source& source, CarriedPtx carried);
std::optional<Compiled> carried_ptx(const Source& source,
                                    Build build);  // Throws InputError if it is damaged.

}  // namespace warpwalk
