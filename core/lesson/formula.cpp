#include "core/lesson/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/number.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/compare/chart.h"

namespace warpwalk {
namespace {

using Quantities = std::span<const Quantity>;

struct PureFunction {
  std::string_view name;
  std::size_t arguments;
  Quantity (*apply)(Quantities);
};

std::uint64_t count_in(const Quantity& quantity) {
  const double value = number_in(quantity);
  if (!(value >= 0 && value < 1e19)) refuse_formula(fmt::format("{} cannot be a count", value));
  return static_cast<std::uint64_t>(std::round(value));
}

// clang-format off
const PureFunction kPureFunctions[] = {
    {"abs", 1, [](Quantities a) -> Quantity { return std::abs(number_in(a[0])); }},
    {"ceil", 1, [](Quantities a) -> Quantity { return std::ceil(number_in(a[0])); }},
    {"floor", 1, [](Quantities a) -> Quantity { return std::floor(number_in(a[0])); }},
    {"round", 1, [](Quantities a) -> Quantity { return std::round(number_in(a[0])); }},
    {"log2", 1, [](Quantities a) -> Quantity { return std::log2(number_in(a[0])); }},
    {"min", 2, [](Quantities a) -> Quantity { return std::min(number_in(a[0]), number_in(a[1])); }},
    {"max", 2, [](Quantities a) -> Quantity { return std::max(number_in(a[0]), number_in(a[1])); }},
    {"percent", 1, [](Quantities a) -> Quantity { return percent(number_in(a[0])); }},
    {"time", 1, [](Quantities a) -> Quantity { return format_measure(Measure::Seconds, std::abs(number_in(a[0]))); }},
    {"bytes", 1, [](Quantities a) -> Quantity { return format_bytes(count_in(a[0])); }},
    {"count", 2, [](Quantities a) -> Quantity { return counted(count_in(a[0]), word_in(a[1])); }},
    {"digits", 2, [](Quantities a) -> Quantity {
       return fmt::format("{:.{}g}", number_in(a[0]), std::clamp<std::uint64_t>(count_in(a[1]), 1, 17)); }},
};
// clang-format on

Quantity combine(std::string_view sign, const Quantity& left, const Quantity& right) {
  if (sign == "==" || sign == "!=") return static_cast<double>((left == right) == (sign == "=="));
  const double a = number_in(left), b = number_in(right);
  if (sign[0] == '<') return static_cast<double>(a < b || (a == b && sign.size() == 2));
  if (sign[0] == '>') return static_cast<double>(a > b || (a == b && sign.size() == 2));
  if (sign == "+") return a + b;
  if (sign == "-") return a - b;
  if (sign == "*") return a * b;
  if (b == 0) refuse_formula("it divides by zero");
  return sign == "/" ? a / b : std::fmod(a, b);
}

// Works a formula out as it reads it. The side of an `if`, `and` or `or` that does not count is read idly.
class FormulaReader {
 public:
  FormulaReader(std::string_view text, const NameReader& read) : rest_(text), read_(read) {}

  Quantity whole() {
    Quantity value = either();
    if (!trim(rest_).empty()) refuse_formula(ticked(trim(rest_)) + " is not expected here");
    return value;
  }

 private:
  bool take(std::string_view sign) {
    rest_ = trim(rest_);
    const bool runs_on =
        is_word_part(sign.back()) && rest_.size() > sign.size() && is_word_part(rest_[sign.size()]);
    if (!rest_.starts_with(sign) || runs_on) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }
  void expect(std::string_view sign) {
    if (!take(sign)) refuse_formula(ticked(sign) + " is missing");
  }
  std::string take_name() {
    rest_ = trim(rest_);
    std::size_t length = 0;
    while (length < rest_.size() && (is_word_part(rest_[length]) || rest_[length] == '.')) ++length;
    const bool in_exponent = length > 1 && is_digit(rest_[0]) && rest_[length - 1] == 'e';
    if (in_exponent && rest_.substr(length).starts_with('-'))
      for (++length; length < rest_.size() && is_digit(rest_[length]);) ++length;
    const std::string name(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return name;
  }
  [[nodiscard]] bool holds(const Quantity& value) const { return !idle_ && number_in(value) != 0; }
  Quantity only_if(bool counts, Quantity (FormulaReader::*part)()) {
    const bool was_idle = idle_;
    idle_ = idle_ || !counts;
    Quantity value = (this->*part)();
    idle_ = was_idle;
    return value;
  }

  Quantity either() {
    Quantity value = both();
    while (take("or")) {
      const bool known = holds(value);
      const Quantity other = only_if(!known, &FormulaReader::both);
      value = static_cast<double>(known || holds(other));
    }
    return value;
  }
  Quantity both() {
    Quantity value = comparison();
    while (take("and")) {
      const bool open = holds(value);
      const Quantity other = only_if(open, &FormulaReader::comparison);
      value = static_cast<double>(open && holds(other));
    }
    return value;
  }
  Quantity chain(std::initializer_list<std::string_view> signs, Quantity (FormulaReader::*part)()) {
    for (Quantity value = (this->*part)();;) {
      const auto* sign = std::ranges::find_if(signs, [&](std::string_view each) { return take(each); });
      if (sign == signs.end()) return value;
      const Quantity other = (this->*part)();
      if (!idle_) value = combine(*sign, value, other);
    }
  }
  Quantity comparison() { return chain({"==", "!=", "<=", ">=", "<", ">"}, &FormulaReader::sum); }
  Quantity sum() { return chain({"+", "-"}, &FormulaReader::product); }
  Quantity product() { return chain({"*", "/", "%"}, &FormulaReader::nested); }

  Quantity nested() {
    constexpr int kDeepest = 40;
    if (++depth_ > kDeepest) refuse_formula("it is nested too deeply");
    Quantity value = term();
    --depth_;
    return value;
  }

  Quantity term() {
    if (take("not")) return static_cast<double>(!holds(comparison()));
    if (take("-")) {
      const Quantity value = nested();
      return idle_ ? 0 : -number_in(value);
    }
    if (take("(")) {
      Quantity value = either();
      expect(")");
      return value;
    }
    if (take("'")) {
      const std::size_t end = rest_.find('\'');
      if (end == std::string_view::npos) refuse_formula("a `'` is never closed");
      std::string word(rest_.substr(0, end));
      rest_.remove_prefix(end + 1);
      return word;
    }
    const std::string name = take_name();
    if (name.empty()) refuse_formula("a number, a name or a 'word' is missing");
    if (is_digit(name[0])) return number_in(quantity_from(name));
    if (!take("(")) return call(name, {});
    return name == "if" ? choice() : name == "with" ? changed_run() : call(name, arguments());
  }

  std::vector<Quantity> arguments() {
    std::vector<Quantity> values;
    do values.push_back(either());
    while (take(","));
    expect(")");
    return values;
  }

  Quantity choice() {
    const bool first = holds(either());
    expect(",");
    const Quantity yes = only_if(first, &FormulaReader::either);
    expect(",");
    const Quantity no = only_if(!first, &FormulaReader::either);
    expect(")");
    return first ? yes : no;
  }

  // with(knob = value, ..., formula)
  Quantity changed_run() {
    const KnobSettings before = changes_;
    KnobSettings changed = before;
    for (std::string_view mark = rest_;; mark = rest_) {
      const std::string knob = take_name();
      if (knob.empty() || take("==") || !take("=")) {
        rest_ = mark;
        break;
      }
      changed[knob] = plain_text(either());
      expect(",");
    }
    changes_ = changed;
    Quantity value = either();
    changes_ = before;
    expect(")");
    return value;
  }

  Quantity call(const std::string& name, const std::vector<Quantity>& values) {
    if (idle_) return 0.0;
    const auto* pure = std::ranges::find(kPureFunctions, name, &PureFunction::name);
    if (pure == std::end(kPureFunctions) || values.empty()) return read_(name, values, changes_);
    if (values.size() != pure->arguments)
      refuse_formula(fmt::format("`{}` takes {}", name, counted(pure->arguments, "value")));
    return pure->apply(values);
  }

  std::string_view rest_;
  const NameReader& read_;
  KnobSettings changes_;
  bool idle_ = false;
  int depth_ = 0;
};

std::size_t formula_end(std::string_view text, std::size_t open) {
  bool quoted = false;
  for (std::size_t at = open, depth = 0; at < text.size(); ++at) {
    if (text[at] == '\'') quoted = !quoted;
    if (!quoted && text[at] == '(') ++depth;
    if (!quoted && text[at] == ')' && --depth == 0) return at;
  }
  return std::string_view::npos;
}

}  // namespace

void refuse_formula(std::string cause) { throw InputError({}, std::move(cause)); }

Quantity quantity_from(const std::string& text) {
  const std::optional<Number> number = parse_number(text);
  return number ? Quantity(number->real) : text;
}

std::string plain_text(const Quantity& quantity) {
  const double* number = std::get_if<double>(&quantity);
  return number != nullptr ? number_for_reading(*number, Digits::Exact) : std::get<std::string>(quantity);
}

double number_in(const Quantity& quantity) {
  if (const auto* word = std::get_if<std::string>(&quantity))
    refuse_formula(ticked(*word) + " is not a number");
  return std::get<double>(quantity);
}

const std::string& word_in(const Quantity& quantity) {
  if (std::holds_alternative<double>(quantity))
    refuse_formula(fmt::format("a 'word' in quotes is needed, not {}", plain_text(quantity)));
  return std::get<std::string>(quantity);
}

std::string number_for_reading(double value, Digits digits) {
  if (digits != Digits::Exact && std::abs(value) >= 99.95) value = std::round(value);
  if (value != std::round(value) || !(std::abs(value) < 1e18))
    return digits == Digits::Exact ? fmt::format("{}", value) : fmt::format("{:.3g}", value);
  const auto size = static_cast<std::uint64_t>(std::abs(value));
  return (value < 0 ? "-" : "") + (digits == Digits::Grouped ? with_commas(size) : std::to_string(size));
}

Quantity evaluate(const Written& formula, const NameReader& read) try {
  return FormulaReader(formula.text, read).whole();
} catch (const InputError& error) {
  const Diagnostic& first = error.diagnostics().front();
  if (!first.place.file.empty()) throw;
  throw InputError(formula.place, fmt::format("in {}: {}", ticked(formula.text), first.cause));
}

std::string fill_in(const Written& text, const NameReader& read, Digits digits) {
  const std::string_view all = text.text;
  std::string filled;
  for (std::size_t at = 0; at < all.size();) {
    if (all.substr(at).starts_with("$$(")) {
      filled += "$(";
      at += 3;
    } else if (all.substr(at).starts_with("$(")) {
      const std::string_view before = all.substr(0, at);
      const Place place{text.place.file,
                        text.place.line + static_cast<int>(std::ranges::count(before, '\n'))};
      const std::size_t end = formula_end(all, at + 1);
      if (end == std::string_view::npos) throw InputError(place, "a `$(` is never closed");
      const Quantity value = evaluate({std::string(all.substr(at + 2, end - at - 2)), place}, read);
      const bool in_code = digits == Digits::Grouped && std::ranges::count(before, '`') % 2 == 1;
      filled += std::holds_alternative<double>(value)
                    ? number_for_reading(number_in(value), in_code ? Digits::Rounded : digits)
                    : word_in(value);
      at = end + 1;
    } else {
      filled += all[at++];
    }
  }
  return filled;
}

}  // namespace warpwalk
