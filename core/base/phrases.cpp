#include "core/base/phrases.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/text.h"

namespace warpwalk {

std::string with_commas(std::uint64_t value) {
  std::string text = std::to_string(value);
  for (std::size_t at = text.size(); at > 3;) text.insert(at -= 3, ",");
  return text;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') ? "es" : "s";
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : plural);
}

std::string percent(double share) { return fmt::format("{:.0f}%", share * 100); }

std::string format_bytes(std::uint64_t bytes) {
  if (bytes < 1024) return counted(bytes, "byte");
  const int power = (static_cast<int>(std::bit_width(bytes)) - 1) / 10;
  const double amount = std::ldexp(static_cast<double>(bytes), -10 * power);
  return fmt::format("{:g} {}iB", std::round(amount * 10) / 10, "KMGTPE"[power - 1]);
}

std::string three_figures(double value) {
  if (value >= 999.5 && value < 1e19) return with_commas(static_cast<std::uint64_t>(std::round(value)));
  return fmt::format("{:.3g}", value);
}

std::string format_seconds(double seconds) {
  constexpr std::pair<double, std::string_view> kUnits[] = {{1, "s"}, {1e-3, "ms"}, {1e-6, "µs"}};
  for (const auto& [size, unit] : kUnits)
    if (seconds >= 0.9995 * size) return fmt::format("{} {}", three_figures(seconds / size), unit);
  return three_figures(seconds * 1e9) + " ns";
}

std::string ticked(std::string_view text) {
  constexpr std::size_t kLongestQuoted = 80;
  std::string shown(first_bytes(text, kLongestQuoted));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  std::ranges::replace(shown, '`', '\'');
  return "`" + shown + (shown.size() < text.size() ? "...`" : "`");
}

std::string list_of(const std::vector<std::string>& names, std::string_view conjunction) {
  constexpr std::size_t kMostListed = 32;
  std::string text;
  const std::string last_joint = " " + std::string(conjunction) + " ";
  for (std::size_t i = 0; i < std::min(names.size(), kMostListed); ++i)
    text += (i == 0 ? "" : i + 1 == names.size() ? last_joint : ", ") + ticked(names[i]);
  if (names.size() > kMostListed) text += last_joint + std::to_string(names.size() - kMostListed) + " more";
  return text;
}

}  // namespace warpwalk
