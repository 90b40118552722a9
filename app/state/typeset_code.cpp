#include "app/state/typeset_code.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace warpwalk {

std::optional<std::string> without_line_numbers(std::string_view code) {
  std::string bare;
  std::int64_t last_number = -1;
  for (std::string_view line : lines_of(code)) {
    line = trim(line);
    if (!line.empty()) {
      const std::int64_t number = leading_number(line, -1);
      if (number <= std::exchange(last_number, number)) return std::nullopt;
      line.remove_prefix(std::ranges::find_if_not(line, is_digit) - line.begin());
      if (line.starts_with(':') || line.starts_with('.')) line.remove_prefix(1);
      if (line.starts_with(' ') || line.starts_with('\t')) line.remove_prefix(1);
    }
    bare.append(line).append("\n");
  }
  return last_number < 0 ? std::nullopt : std::optional(bare);
}

std::string with_plain_signs(std::string code) {
  constexpr std::pair<std::string_view, std::string_view> kSigns[] = {
      {"‘", "'"},  {"’", "'"}, {"“", "\""}, {"”", "\""}, {"–", "-"},
      {"—", "--"}, {"−", "-"}, {"∗", "*"},  {"×", "*"},  {"…", "..."}};
  for (const auto& [typographic, plain] : kSigns) replace_all(code, typographic, plain);
  return code;
}

}  // namespace warpwalk
