#include "core/base/number.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/base/small_float.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

std::optional<Number> parse_unsigned_number(std::string_view text) {
  if (text == ".inf" || text == "inf" || text == "infinity")
    return Number::of(std::numeric_limits<double>::infinity());
  if (text == ".nan" || text == "nan") return Number::of(std::numeric_limits<double>::quiet_NaN());
  if (text.empty() || (text[0] != '.' && !is_digit(text[0]))) return std::nullopt;
  const int base = text.starts_with("0x") ? 16 : text.starts_with("0b") ? 2 : text.starts_with("0o") ? 8 : 10;
  if (const auto whole = parse_digits(text.substr(base == 10 ? 0 : 2), base))
    return Number::of_unsigned(*whole);
  if (text.ends_with('f')) text.remove_suffix(1);
  const auto real = parse_decimal(text);
  return real ? std::optional(Number::of(*real)) : std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> parse_digits(std::string_view text, int base) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

// The browser's C++ library has no from_chars for floats.
std::optional<double> parse_decimal(std::string_view text) {
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_whole_text = error == std::errc{} && end == text.data() + text.size();
  return is_whole_text && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

Number Number::of(double value) {
  const bool whole = std::abs(value) < 0x1p64 && value == std::trunc(value);
  return {value, whole ? static_cast<std::uint64_t>(std::abs(value)) : 0, value < 0, whole};
}

Number Number::of_unsigned(std::uint64_t value) { return {static_cast<double>(value), value}; }

std::optional<Number> parse_number(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  const bool minus = text.starts_with('-');
  if (minus || text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with('_')) return std::nullopt;
  std::string digits = lower_case(text);
  std::erase(digits, '_');
  std::optional<Number> number = parse_unsigned_number(digits);
  if (number && minus) {
    number->real = -number->real;
    number->negative = number->real < 0;
  }
  return number;
}

std::optional<Number> parse_size(std::string_view text) {
  if (const auto plain = parse_number(text)) return plain;
  const std::string lower = lower_case(text);
  constexpr std::string_view kPrefixes = "kmgt";
  std::size_t end = lower.find("bytes");
  if (end == lower.npos) end = lower.find_first_of(kPrefixes);
  if (end == lower.npos) end = lower.rfind('b');
  const std::optional<Number> amount = parse_number(lower.substr(0, end));
  if (!amount) return std::nullopt;
  std::string unit = lower.substr(end);
  std::erase(unit, ' ');
  if (unit == "b" || unit == "bytes") return amount;
  const std::size_t power = kPrefixes.find(unit.front());
  const std::string rest = unit.substr(1);
  if (power == kPrefixes.npos || !(rest.empty() || rest == "b" || rest == "ib")) return std::nullopt;
  return Number::of(std::ldexp(amount->real, 10 * static_cast<int>(power + 1)));
}

std::string to_string(const Number& number) {
  if (number.whole) return fmt::format("{}{}", std::signbit(number.real) ? "-" : "", number.magnitude);
  if (std::isnan(number.real)) return ".nan";
  if (std::isinf(number.real)) return number.negative ? "-.inf" : ".inf";
  return fmt::format("{}", number.real);
}

bool write_number(Scalar scalar, const Number& number, std::byte* at) {
  std::uint64_t bits = 0;
  if (scalar == Scalar::F64) {
    bits = std::bit_cast<std::uint64_t>(number.real);
  } else if (scalar == Scalar::F32) {
    bits = std::bit_cast<std::uint32_t>(static_cast<float>(number.real));
  } else if (is_float(scalar)) {
    bits = narrow(number.real, scalar == Scalar::F16 ? kHalf : kBrainFloat);
  } else {
    const std::uint64_t all_ones = ~0ULL >> (64 - 8 * size_of(scalar));
    if (!number.whole || number.magnitude > (number.negative ? all_ones / 2 + 1 : all_ones)) return false;
    bits = number.negative ? 0 - number.magnitude : number.magnitude;
  }
  std::memcpy(at, &bits, size_of(scalar));
  return !is_float(scalar) || !std::isfinite(number.real) || std::isfinite(read_number(scalar, at));
}

}  // namespace warpwalk
