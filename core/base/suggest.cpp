#include "core/base/suggest.h"

#include <algorithm>
#include <numeric>

namespace warpwalk {
namespace {

constexpr std::size_t kLongestQuoted = 80;
constexpr std::size_t kMostListed = 32;

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
char folded_letter(char c) { return c == '-' || c == ' ' ? '_' : lower_letter(c); }

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(old.begin(), old.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], older[j - 2] + 1);
    }
    older.swap(old);
    old.swap(row);
  }
  return old.back();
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

bool same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, folded_letter, folded_letter);
}

std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& choices) {
  if (word.size() > kLongestQuoted) return std::nullopt;
  const std::string typed = lower_case(word);
  const std::size_t slips = std::clamp<std::size_t>((typed.size() + 1) / 3, 1, 3);
  std::optional<std::string> best;
  std::size_t best_distance = slips + 2;
  for (const std::string& choice : choices) {
    const std::string name = lower_case(choice);
    std::size_t distance = name.size() > 2 * kLongestQuoted ? best_distance : edit_distance(typed, name);
    const bool part_of_other = std::min(typed.size(), name.size()) >= 3 &&
                               (name.find(typed) != name.npos || typed.starts_with(name));
    if (distance > slips || distance >= std::max(typed.size(), name.size()))
      distance = part_of_other ? slips + 1 : slips + 2;
    if (distance >= best_distance) continue;
    best = choice;
    best_distance = distance;
  }
  return best;
}

std::string ticked(std::string_view text) {
  std::size_t length = std::min(text.size(), kLongestQuoted);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  std::ranges::replace(shown, '`', '\'');
  return "`" + shown + (length < text.size() ? "...`" : "`");
}

std::string list_of(const std::vector<std::string>& names, std::string_view conjunction) {
  std::string text;
  const std::string last_joint = " " + std::string(conjunction) + " ";
  for (std::size_t i = 0; i < std::min(names.size(), kMostListed); ++i)
    text += (i == 0 ? "" : i + 1 == names.size() ? last_joint : ", ") + ticked(names[i]);
  if (names.size() > kMostListed) text += last_joint + std::to_string(names.size() - kMostListed) + " more";
  return text;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& choices) {
  if (const auto near = nearest(word, choices)) return "; did you mean " + ticked(*near) + "?";
  if (choices.empty()) return "";
  return (choices.size() == 1 ? "; the only choice is " : "; the choices are ") + list_of(choices, "and");
}

}  // namespace warpwalk
