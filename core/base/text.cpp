#include "core/base/text.h"

#include <algorithm>
#include <charconv>

namespace warpwalk {
namespace {

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
char folded_letter(char c) { return c == '-' || c == ' ' ? '_' : lower_letter(c); }

}  // namespace

bool same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, folded_letter, folded_letter);
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlank);
  if (first == text.npos) return text.substr(text.size());
  return text.substr(first, text.find_last_not_of(kBlank) - first + 1);
}

std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return text.substr(at == text.npos ? text.size() : at + mark.size());
}

std::string_view before(std::string_view text, std::string_view mark) {
  return text.substr(0, text.find(mark));
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  const std::string_view mark(&separator, 1);
  std::vector<std::string_view> pieces;
  for (; !text.empty(); text = after(text, mark)) pieces.push_back(before(text, mark));
  return pieces;
}

std::string_view line_at(std::string_view text, int number) {
  if (number < 1) return {};
  for (; number > 1 && !text.empty(); --number) text = after(text, "\n");
  return before(text, "\n");
}

std::string_view first_bytes(std::string_view text, std::size_t most_bytes) {
  if (text.size() <= most_bytes) return text;
  while (most_bytes > 0 && is_continuation_byte(text[most_bytes])) --most_bytes;
  return text.substr(0, most_bytes);
}

std::int64_t leading_number(std::string_view text, std::int64_t otherwise) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_letter);
  return lower;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

}  // namespace warpwalk
