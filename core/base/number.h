// Numbers as people write them: 42, -7, 1e6, 0x10, 1_000, 0.5f, inf.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/data_type.h"

namespace warpwalk {

struct Number {
  double real = 0;
  std::uint64_t magnitude = 0;  // Exact, where `whole`.
  bool negative = false;
  bool whole = true;

  static Number of(double value);
  static Number of_unsigned(std::uint64_t value);
  bool operator==(const Number&) const = default;
};

std::optional<Number> parse_number(std::string_view text);
// Also "48K", "48 KB" and "48 KiB", which are all the same: on-chip sizes are powers of two.
std::optional<Number> parse_size(std::string_view text);
std::string to_string(const Number& number);  // Reads back the same.

// Stores size_of(scalar) bytes. Returns false where the type cannot hold the number. A whole number may be
// given by its bits, as C allows: -1 for a u32, 0xffffffff for an i32.
[[nodiscard]] bool write_number(Scalar scalar, const Number& number, std::byte* at);

// Nothing unless the whole text is one number that fits.
std::optional<std::uint64_t> parse_digits(std::string_view text, int base);
std::optional<double> parse_decimal(std::string_view text);

}  // namespace warpwalk
