// "Did you mean": the nearest of several names to a mistyped one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpwalk {

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b);
// Nothing where no choice is near enough to be a slip.
std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& choices);

// Ends a message: "; did you mean `grid`?", or else "; the choices are `a`, `b` and `c`".
std::string did_you_mean(std::string_view word, const std::vector<std::string>& choices);

// For choices too many to list: ends with `otherwise` where none is near.
std::string did_you_mean_or(std::string_view word, const std::vector<std::string>& choices,
                            std::string otherwise);

}  // namespace warpwalk
