#include "core/compile/child_launches.h"

#include <algorithm>
#include <vector>

#include "core/base/text.h"

namespace warpwalk {
namespace {

// The length of the comment, directive or quotation that the text starts with, or else 0.
std::size_t length_of_aside(std::string_view text) {
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  const bool is_quoted = text[0] == '"' || text[0] == '\'';
  if (!is_quoted && text[0] != '#' && !text.starts_with("//")) return 0;
  std::size_t end = 1;
  while (end < text.size() && text[end] != '\n' && !(is_quoted && text[end] == text[0]))
    end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

std::string code_alone(std::string text) {
  for (std::size_t at = 0; at < text.size();) {
    const bool parts_digits = text[at] == '\'' && at > 0 && is_word_part(text[at - 1]);
    const std::size_t length = parts_digits ? 0 : length_of_aside(std::string_view(text).substr(at));
    std::fill_n(&text[at], length, ' ');
    at += std::max<std::size_t>(length, 1);
  }
  return text;
}

// Where each `<<<` stands that is in the body of a function for the device alone.
std::vector<std::size_t> launches_in_device_code(std::string_view code) {
  std::vector<std::size_t> found;
  std::size_t heading = 0, depth = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (depth > 0) {
      depth += (code[at] == '{') - (code[at] == '}');
      if (code.substr(at).starts_with("<<<")) found.push_back(at);
    } else if (code[at] == '{') {
      const std::string_view words = code.substr(heading, at - heading);
      depth =
          contains(words, "__global__") || (contains(words, "__device__") && !contains(words, "__host__"));
    }
    if (code[at] == ';' || code[at] == '{' || code[at] == '}') heading = at + 1;
  }
  return found;
}

// Of the name, with any template arguments, that ends before `end`.
std::size_t start_of_kernel(std::string_view code, std::size_t end) {
  bool has_name = false;
  for (int depth = 0; end > 0; --end) {
    const char last = code[end - 1];
    const bool is_name = is_word_part(last) || !is_ascii(last) || code.substr(0, end).ends_with("::") ||
                         code.substr(end - 1).starts_with("::");
    if (has_name && !is_name) break;
    has_name = is_name && depth == 0;
    depth += (last == '>') - (last == '<');
  }
  return end;
}

}  // namespace

std::string with_child_launches_as_calls(std::string text) {
  if (!contains(text, "<<<")) return text;
  const std::string code = code_alone(text);
  std::vector<std::size_t> launches = launches_in_device_code(code);
  std::ranges::reverse(launches);  // So that an edit moves none that is still to come.
  for (const std::size_t open : launches) {
    const std::size_t close = code.find(">>>", open), start = start_of_kernel(code, open);
    if (close > code.find(';', open) || close == code.npos || code.substr(start).starts_with("operator"))
      continue;
    text.replace(close, 3, ")  ").replace(open, 3, " >(").insert(start, "__ww::child<");
  }
  return text;
}

}  // namespace warpwalk
