#include "core/base/base64.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace warpwalk {
namespace {

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size() / 3 * 4 + 4);
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8 | (i < count ? static_cast<std::uint8_t>(bytes[at + i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? kBase64Digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::array<int, 256> values;
  values.fill(-1);
  for (int i = 0; i < std::ssize(kBase64Digits); ++i) values[static_cast<std::uint8_t>(kBase64Digits[i])] = i;
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned held = 0;
  bool padded = false;
  for (const char letter : text) {
    if (letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t') continue;
    padded |= letter == '=';
    if (letter == '=') continue;
    const int value = values[static_cast<std::uint8_t>(letter)];
    if (value < 0 || padded) return std::nullopt;
    bits = bits << 6 | static_cast<std::uint32_t>(value);
    held += 6;
    if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
  }
  if (held == 6) return std::nullopt;
  return bytes;
}

}  // namespace warpwalk
