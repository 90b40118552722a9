#include "core/compile/cpp_tokens.h"

#include <algorithm>

namespace warpwalk {
namespace {

std::size_t token_length(std::string_view text) {
  std::size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
    return end < text.size() && text[end] == text[0] ? end + 1 : std::min(end, text.size());
  }
  if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
    const auto is_sign = [&] {
      return contains("+-", text.substr(end, 1)) && contains("eEpP", text.substr(end - 1, 1));
    };
    while (end < text.size() &&
           (is_cpp_name_part(text[end]) || text[end] == '.' || text[end] == '\'' || is_sign()))
      ++end;
  } else if (is_cpp_name_part(text[0])) {
    while (end < text.size() && is_cpp_name_part(text[end])) ++end;
  }
  return end;
}

}  // namespace

std::vector<CppToken> cpp_tokens(std::string_view text, const SourceFiles& files) {
  std::vector<CppToken> tokens(1);
  Place place{files.main, 1};
  while (!text.empty()) {
    std::size_t length = 1;
    if (text[0] == '#') {
      const std::string_view directive = before(text, "\n");
      if (const std::int64_t line = leading_number(after(directive, " "), -1); line >= 0)
        place = {files.resolve(before(after(directive, "\""), "\"")), static_cast<int>(line - 1)};
      tokens.back().gap += directive;
      length = directive.size();
    } else if (contains(" \t\r\n", text.substr(0, 1))) {
      place.line += text[0] == '\n' ? 1 : 0;
      tokens.back().gap += text[0];
    } else {
      length = token_length(text);
      tokens.back().text = text.substr(0, length);
      tokens.back().place = place;
      tokens.emplace_back();
    }
    text.remove_prefix(length);
  }
  tokens.back().place = place;
  return tokens;
}

}  // namespace warpwalk
