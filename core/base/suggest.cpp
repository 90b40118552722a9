#include "core/base/suggest.h"

#include <algorithm>
#include <numeric>

#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {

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

std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& choices) {
  constexpr std::size_t kLongestWord = 80;  // The distance takes quadratic time.
  if (word.size() > kLongestWord) return std::nullopt;
  const std::string typed = lower_case(word);
  const std::size_t slips = std::clamp<std::size_t>((typed.size() + 1) / 3, 1, 3);
  std::optional<std::string> best;
  std::size_t best_distance = slips + 2;
  for (const std::string& choice : choices) {
    const std::string name = lower_case(choice);
    std::size_t distance = name.size() > 2 * kLongestWord ? best_distance : edit_distance(typed, name);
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

std::string did_you_mean_or(std::string_view word, const std::vector<std::string>& choices,
                            std::string otherwise) {
  const std::optional<std::string> near = nearest(word, choices);
  return near ? "; did you mean " + ticked(*near) + "?" : std::move(otherwise);
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& choices) {
  if (choices.empty()) return "";
  const char* opening = choices.size() == 1 ? "; the only choice is " : "; the choices are ";
  return did_you_mean_or(word, choices, opening + list_of(choices, "and"));
}

}  // namespace warpwalk
