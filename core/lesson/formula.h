// The small arithmetic in which a lesson asks for its numbers: `access.transactions * 32`.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <variant>

#include "core/base/error.h"

namespace warpwalk {

// A knob's setting, a figure or a word. True and false are 1 and 0.
using Quantity = std::variant<double, std::string>;
Quantity quantity_from(const std::string& text);  // A number, if it reads as one.
std::string plain_text(const Quantity& quantity);
// These throw InputError without a place; evaluate() adds the formula's.
[[noreturn]] void refuse_formula(std::string cause);
double number_in(const Quantity& quantity);
const std::string& word_in(const Quantity& quantity);

using KnobSettings = std::map<std::string, std::string>;

// What the names in a formula stand for. `changes` holds what the enclosing with(...) calls have set.
using NameReader = std::function<Quantity(const std::string& name, std::span<const Quantity> arguments,
                                          const KnobSettings& changes)>;

// As written in a lesson file.
struct Written {
  std::string text;
  Place place;
  [[nodiscard]] bool empty() const { return text.empty(); }
};

// Both throw InputError at the formula's line.
Quantity evaluate(const Written& formula, const NameReader& read);

enum class Digits : std::uint8_t {
  Exact,    // As a scene or a compiler would read them.
  Rounded,  // Fractions keep three figures.
  Grouped,  // Also "1,024", outside `code`.
};
// Replaces each $(formula) by its value, and $$( by $(.
std::string fill_in(const Written& text, const NameReader& read, Digits digits);
std::string number_for_reading(double value, Digits digits);

}  // namespace warpwalk
