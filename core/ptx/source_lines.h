// Which of the user's lines a statement belongs to, where the PTX points elsewhere or nowhere.
#pragma once

#include <compare>
#include <map>
#include <optional>

#include "core/ptx/module.h"

namespace warpwalk::ptx {

// The three numbers of a .loc.
struct SourcePosition {
  int file = 0, line = 0, column = 0;
  auto operator<=>(const SourcePosition&) const = default;
};

// nvcc points into its own headers for inlined code, and the user wants the line that called it.
class InlinedPositions {
 public:
  // Takes each .loc in the order of the text.
  SourcePosition shown_for(SourcePosition own, std::optional<SourcePosition> inlined_at);

 private:
  std::map<SourcePosition, SourcePosition> shown_;
};

// Once the whole module is read, since its .file directives may come last.
void settle_source_lines(Module& module);

}  // namespace warpwalk::ptx
