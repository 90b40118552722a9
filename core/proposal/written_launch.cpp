#include "core/proposal/written_launch.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/base/number.h"
#include "core/compile/cpp_tokens.h"

namespace warpwalk {
namespace {

using Tokens = std::span<const std::string>;

// Without comments, and with each `#define NAME value` as `NAME = value;`.
std::vector<std::string> plain_tokens(const Source& source) {
  std::string text;
  for (const std::string& define : source.defines) text += define + ";\n";
  for (std::string_view rest = source.text; !rest.empty();) {
    const std::size_t slash = std::min(rest.find('/'), rest.size());
    text += rest.substr(0, slash);
    rest.remove_prefix(slash);
    if (rest.starts_with("/*")) {
      rest = after(rest.substr(2), "*/");
    } else if (rest.starts_with("//")) {
      rest.remove_prefix(before(rest, "\n").size());
    } else if (!rest.empty()) {
      text += '/';
      rest.remove_prefix(1);
    }
  }
  std::vector<std::string> tokens;
  for (const std::string_view line : lines_of(text)) {
    const bool defines = trim(line).starts_with("#define");
    const std::size_t first = tokens.size();
    for (CppToken& token : cpp_tokens(defines ? after(line, "#define") : line))
      if (!token.text.empty()) tokens.push_back(std::move(token.text));
    if (!defines || tokens.size() == first) continue;
    tokens.insert(tokens.begin() + static_cast<std::ptrdiff_t>(first) + 1, "=");
    tokens.emplace_back(";");
  }
  return tokens;
}

bool starts_with(Tokens tokens, std::initializer_list<std::string_view> start) {
  return tokens.size() >= start.size() && std::ranges::equal(tokens.first(start.size()), start);
}

// The expressions between commas, up to a closing bracket, a semicolon or `>>>`. That is left in `rest`.
std::vector<Tokens> take_list(Tokens& rest) {
  std::vector<Tokens> items;
  std::size_t start = 0, at = 0;
  for (int depth = 0; at < rest.size() && rest[at] != ";"; ++at) {
    depth += static_cast<int>(contains("([{", rest[at])) - static_cast<int>(contains(")]}", rest[at]));
    if (depth < 0 || starts_with(rest.subspan(at), {">", ">", ">"})) break;
    if (depth > 0 || rest[at] != ",") continue;
    items.push_back(rest.subspan(start, at - start));
    start = at + 1;
  }
  items.push_back(rest.subspan(start, at - start));
  rest = rest.subspan(at);
  return items;
}

// Works out arithmetic on the constants that the file names. What it cannot is NaN.
class Constants {
 public:
  explicit Constants(Tokens all) : all_(all) {}

  std::optional<double> number(Tokens expression) {
    const double value = whole_of(expression).value;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
  }

  std::optional<Dim3> sides(Tokens expression) {
    if (expression.size() == 1 && is_letter(expression[0][0])) expression = definition_of(expression[0]);
    if (starts_with(expression, {"dim3"})) expression = expression.subspan(1);
    std::vector<Tokens> items{expression};
    if (starts_with(expression, {"("}) || starts_with(expression, {"{"}))
      if (Tokens inside = expression.subspan(1); take_list(inside).size() > 1)
        items = take_list(inside = expression.subspan(1));
    std::array<std::uint32_t, 3> sizes{1, 1, 1};
    for (std::size_t axis = 0; axis < std::min(items.size(), sizes.size()); ++axis) {
      const double size = number(items[axis]).value_or(0);
      if (size < 1 || size > (axis == 0 ? INT32_MAX : UINT16_MAX)) return std::nullopt;
      sizes[axis] = static_cast<std::uint32_t>(size);
    }
    return Dim3{sizes[0], sizes[1], sizes[2]};
  }

 private:
  struct Amount {
    double value = NAN;
    bool is_real = false;
  };

  // What follows the nearest `name =` before this use, or the brackets of a `dim3 name(...)`. Those after it
  // come second, since `main` is often last.
  Tokens definition_of(const std::string& use) {
    const auto from = static_cast<std::size_t>(&use - all_.data());
    for (std::size_t back = 1; back < all_.size() && --looks_left_ > 0; ++back) {
      const std::size_t at = (from + all_.size() - back) % all_.size();
      if (all_[at] != use) continue;
      Tokens rest = all_.subspan(at + 1);
      if (rest.size() > 1 && rest[1] == "=" && contains("+-*/", rest[0])) break;  // It is no constant.
      const bool assigns = starts_with(rest, {"="}) && !starts_with(rest, {"=", "="});
      if (assigns) rest = rest.subspan(1);
      if (assigns || starts_with(rest, {"("}) || starts_with(rest, {"{"})) return take_list(rest)[0];
    }
    return {};
  }

  Amount whole_of(Tokens rest) {
    const Amount amount = chain(rest, 0);
    return rest.empty() ? amount : Amount{};
  }

  static double apply(char sign, Amount a, Amount b) {
    if (sign == '<') return a.value * std::exp2(b.value);
    if (sign == '>') return std::floor(a.value / std::exp2(b.value));
    if (sign == '/') return a.is_real || b.is_real ? a.value / b.value : std::trunc(a.value / b.value);
    return sign == '*' ? a.value * b.value : sign == '+' ? a.value + b.value : a.value - b.value;
  }

  Amount chain(Tokens& rest, std::size_t level) {
    constexpr std::array<std::string_view, 3> kSigns = {"<>", "+-", "*/"};
    if (level == kSigns.size()) return nested_term(rest);
    Amount left = chain(rest, level + 1);
    while (rest.size() > 2 - std::min<std::size_t>(level, 1) && contains(kSigns[level], rest[0])) {
      const char sign = rest[0][0];
      if (level == 0 && rest[1] != rest[0]) return {};
      rest = rest.subspan(level == 0 ? 2 : 1);
      const Amount right = chain(rest, level + 1);
      left = {apply(sign, left, right), left.is_real || right.is_real};
    }
    return left;
  }

  Amount nested_term(Tokens& rest) {
    constexpr int kDeepest = 32;
    if (rest.empty() || depth_ == kDeepest) return {};
    ++depth_;
    const Amount amount = term(rest);
    --depth_;
    return amount;
  }

  Amount term(Tokens& rest) {
    const std::string& word = rest[0];
    rest = rest.subspan(1);
    if (word == "-") return {-nested_term(rest).value, true};
    if (word == "ceil") return {std::ceil(nested_term(rest).value)};
    if (word == "(") return bracketed(rest);
    if (is_digit(word[0]) || word[0] == '.') {
      const auto number = parse_number(word.substr(0, word.find_last_not_of("uUlL") + 1));
      return {number ? number->real : NAN, contains(word, ".")};
    }
    if (!starts_with(rest, {"."}) || rest.size() < 2) return whole_of(definition_of(word));
    const std::optional<Dim3> size = sides({&word, 1});
    const std::string& axis = rest[1];
    rest = rest.subspan(2);
    if (!size || !contains("xyz", axis)) return {};
    return {static_cast<double>(axis == "x" ? size->x : axis == "y" ? size->y : size->z)};
  }

  Amount bracketed(Tokens& rest) {
    const std::vector<Tokens> inside = take_list(rest);
    if (rest.empty() || inside.size() > 1 || inside[0].empty()) return {};
    rest = rest.subspan(1);
    const std::string& type = inside[0].back();
    if (type == "float" || type == "double") return {nested_term(rest).value, true};
    if (type == "int" || type == "unsigned" || type == "size_t") return {std::trunc(nested_term(rest).value)};
    return whole_of(inside[0]);
  }

  Tokens all_;
  int depth_ = 0;
  std::int64_t looks_left_ = 1'000'000;  // Names that define each other could otherwise take for ever.
};

// The grid, the block and the arguments of a launch whose kernel is named just before `rest`.
std::optional<std::vector<Tokens>> launch_parts(Tokens rest, bool is_hip_macro) {
  constexpr std::size_t kHipSettings = 4, kLongestTemplateList = 32;
  if (is_hip_macro) {
    if (!starts_with(rest, {","})) return std::nullopt;
    std::vector<Tokens> parts = take_list(rest = rest.subspan(1));
    if (parts.size() < kHipSettings) return std::nullopt;
    parts.erase(parts.begin() + 2, parts.begin() + kHipSettings);
    return parts;
  }
  if (!starts_with(rest, {"<"})) return std::nullopt;
  for (std::size_t skipped = 0; !starts_with(rest, {"<", "<", "<"}); ++skipped) {
    if (rest.empty() || rest[0] == ";" || skipped == kLongestTemplateList) return std::nullopt;
    rest = rest.subspan(1);
  }
  std::vector<Tokens> parts = take_list(rest = rest.subspan(3));
  if (parts.size() < 2 || !starts_with(rest, {">", ">", ">", "("})) return std::nullopt;
  parts.resize(2);
  std::ranges::copy(take_list(rest = rest.subspan(4)), std::back_inserter(parts));
  return parts;
}

}  // namespace

std::optional<WrittenLaunch> written_launch(const Source& source, std::string_view kernel) {
  if (source.language != Language::Cuda && source.language != Language::Hip) return std::nullopt;
  kernel = kernel.substr(0, kernel.find_first_of("<("));
  kernel.remove_prefix(kernel.rfind(':') + 1);
  const std::vector<std::string> tokens = plain_tokens(source);
  for (std::size_t at = 2; at < tokens.size(); ++at) {
    if (tokens[at] != kernel) continue;
    const auto parts = launch_parts(Tokens(tokens).subspan(at + 1), tokens[at - 2] == "hipLaunchKernelGGL");
    if (!parts) continue;
    WrittenLaunch launch{Constants(tokens).sides((*parts)[0]), Constants(tokens).sides((*parts)[1])};
    for (const Tokens given : std::span(*parts).subspan(2))
      launch.arguments.push_back(
          {Constants(tokens).number(given), std::ranges::count(given, "+") > 0 || starts_with(given, {"&"})});
    return launch;
  }
  return std::nullopt;
}

}  // namespace warpwalk
