// Bytes as base64 text (RFC 4648), for binary files inside text ones.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warpwalk {

std::string to_base64(std::string_view bytes);
// Skips white space. Nothing if the text is not base64.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace warpwalk
