// One line of a function's PTX, as the edits after llc see it.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/text.h"

namespace warpwalk {

struct PtxLine {
  std::string text;
  const Place* place = nullptr;  // Set for instructions only.
};

inline bool is_ptx_label(std::string_view line) { return line.starts_with("$L__") && line.ends_with(':'); }
inline bool is_ptx_comment(std::string_view line) { return line.starts_with("\t//"); }

// Calls visit(letters, number, rest of the text) for each "%r12" or "%12".
template <class Visit>
void for_each_register(std::string_view text, Visit visit) {
  while (!(text = after(text, "%")).empty()) {
    const std::size_t digits = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), text.size());
    const std::size_t end = std::min(text.find_first_not_of("0123456789", digits), text.size());
    if (end > digits) visit(text.substr(0, digits), leading_number(text.substr(digits)), text.substr(end));
  }
}

}  // namespace warpwalk
