#include "core/compile/brackets.h"

#include "core/base/text.h"

namespace warpwalk {
namespace {

// Calls visit(position, depth after it) for each character outside quotes, until that returns true.
template <class Visit>
std::size_t walk_brackets(std::string_view text, std::size_t from, Visit visit) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = from; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == '(' || c == '[' || c == '{' || c == '<') ++depth;
    if (c == ')' || c == ']' || c == '}' || c == '>') --depth;
    if (visit(at, depth)) return at;
  }
  return text.npos;
}

}  // namespace

std::string_view last_word(std::string_view text) { return text.substr(text.rfind(' ') + 1); }

std::size_t closing_bracket(std::string_view text, std::size_t open) {
  return walk_brackets(text, open, [](std::size_t, int depth) { return depth == 0; });
}

std::string_view inside_brackets(std::string_view text, std::size_t open) {
  if (open >= text.size()) return {};
  return text.substr(open + 1, closing_bracket(text, open) - open - 1);
}

std::vector<std::string_view> split_list(std::string_view text) {
  std::vector<std::string_view> pieces;
  if (trim(text).empty()) return pieces;
  std::size_t start = 0;
  walk_brackets(text, 0, [&](std::size_t at, int depth) {
    if (text[at] == ',' && depth == 0) {
      pieces.push_back(trim(text.substr(start, at - start)));
      start = at + 1;
    }
    return false;
  });
  pieces.push_back(trim(text.substr(start)));
  return pieces;
}

}  // namespace warpwalk
