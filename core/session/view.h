// The ways of looking at a run, and at a buffer.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace warpwalk {

// The first four are ever closer looks at one place.
enum class View : std::uint8_t { Chip, Multiprocessor, Warp, Lane, Memory, Spaces, Host };
inline constexpr std::array<std::string_view, 7> kViewKeys{"chip",   "multiprocessor", "warp", "lane",
                                                           "memory", "spaces",         "host"};

enum class BufferView : std::uint8_t { Table, HeatMap, Image };

}  // namespace warpwalk
