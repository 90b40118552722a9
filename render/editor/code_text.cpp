#include "render/editor/code_text.h"

#include <functional>

#include "core/base/text.h"

namespace warpwalk {
namespace {

std::string each_line(std::string_view lines, const std::function<std::string(std::string_view)>& change) {
  const std::string ended = std::string(lines) + '\n';
  std::string changed;
  for (const std::string_view line : lines_of(ended)) changed += change(line) + '\n';
  changed.pop_back();
  return changed;
}

std::size_t depth_of(std::string_view line) { return std::min(line.find_first_not_of(" \t"), line.size()); }

}  // namespace

std::optional<std::size_t> matching_bracket(std::string_view code, std::span<const Token> tokens,
                                            std::size_t position) {
  constexpr std::string_view kBrackets = "()[]{}";
  const std::size_t kind =
      position < code.size() && tokens[position] == Token::Plain ? kBrackets.find(code[position]) : code.npos;
  if (kind == code.npos) return std::nullopt;
  int depth = 0;
  for (std::size_t at = position; at < code.size(); kind % 2 == 0 ? ++at : --at) {
    if (tokens[at] != Token::Plain) continue;
    if (code[at] == kBrackets[kind]) ++depth;
    if (code[at] == kBrackets[kind ^ 1] && --depth == 0) return at;
  }
  return std::nullopt;
}

std::string_view indent_of(std::string_view code) {
  const std::string_view first_body = after(code, "{\n");
  if (first_body.starts_with('\t')) return "\t";
  return depth_of(first_body) == 4 ? "    " : "  ";
}

std::string shifted(std::string_view lines, std::string_view indent, Shift way) {
  return each_line(lines, [&](std::string_view line) {
    if (way == Shift::In) return line.empty() ? std::string() : std::string(indent).append(line);
    return std::string(line.substr(line.starts_with('\t') ? 1 : std::min(depth_of(line), indent.size())));
  });
}

std::string with_comments_toggled(std::string_view lines) {
  std::size_t depth = lines.npos;
  bool are_comments = true;
  for (const std::string_view line : lines_of(lines)) {
    if (trim(line).empty()) continue;
    depth = std::min(depth, depth_of(line));
    are_comments &= trim(line).starts_with("//");
  }
  return each_line(lines, [&](std::string_view line) {
    std::string text(line);
    if (trim(line).empty()) return text;
    if (!are_comments) return text.insert(depth, "// ");
    return text.erase(depth_of(line), line.substr(depth_of(line)).starts_with("// ") ? 3 : 2);
  });
}

std::vector<TextRange> matches_of(std::string_view code, std::string_view wanted) {
  std::vector<TextRange> matches;
  if (wanted.empty()) return matches;
  const std::string text = lower_case(wanted) == wanted ? lower_case(code) : std::string(code);
  for (std::size_t at = text.find(wanted); at != text.npos; at = text.find(wanted, at + wanted.size()))
    matches.push_back({at, at + wanted.size()});
  return matches;
}

}  // namespace warpwalk
