// "Did you mean": the nearest of several names to a mistyped one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpwalk {

std::string lower_case(std::string_view text);  // Of ASCII letters only.
std::string capitalised(std::string text);      // Likewise.
// Equal but for letter case, and '-' or ' ' in place of '_'.
bool same_word(std::string_view a, std::string_view b);

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b);
// Nothing where no choice is near enough to be a slip.
std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& choices);

// The user's text in backticks, cut short and without control characters, for a message.
std::string ticked(std::string_view text);
// "`a`, `b` or `c`"
std::string list_of(const std::vector<std::string>& names, std::string_view conjunction = "or");
// Ends a message: "; did you mean `grid`?", or else "; the choices are `a`, `b` and `c`".
std::string did_you_mean(std::string_view word, const std::vector<std::string>& choices);

}  // namespace warpwalk
