// The libraries that programs often include and Warpwalk lacks. Their headers count as empty, so that only a
// use of one stops a program.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warpwalk {

// Each gives the library's own name, such as "cuFFT".
std::optional<std::string_view> absent_library_of_header(std::string_view header);
std::optional<std::string_view> absent_library_of_name(std::string_view name);

// Why a name from a vendor's API cannot be used, and what to do; empty for any other name.
std::string refusal_of_name(std::string_view name);

}  // namespace warpwalk
