// Numbers and names as they stand in a sentence for the user.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpwalk {

std::string with_commas(std::uint64_t value);                      // "1,048,576"
std::string counted(std::uint64_t number, std::string_view noun);  // "1 warp", "3 passes"
std::string percent(double share);                                 // "38%"
std::string format_bytes(std::uint64_t bytes);                     // "48 KiB", "1.5 MiB"
std::string three_figures(double value);                           // "3.25", "1,024"
std::string format_seconds(double seconds);                        // "177 ns", "1.31 ms"

// The user's text in backticks, cut short and without control characters.
std::string ticked(std::string_view text);
// "`a`, `b` or `c`"
std::string list_of(const std::vector<std::string>& names, std::string_view conjunction = "or");

}  // namespace warpwalk
