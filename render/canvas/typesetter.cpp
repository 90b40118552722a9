#include "render/canvas/typesetter.h"

#include <algorithm>

namespace warpwalk {

void Typesetter::set_rewrite(Rewrite rewrite) {
  rewrite_ = std::move(rewrite);
  rewritten_.clear();
}

std::string_view Typesetter::rewritten(std::string_view text) {
  constexpr std::size_t kMostRemembered = 8192;
  if (!rewrite_ || std::ranges::none_of(text, [](char c) { return c >= 'A'; })) return text;
  if (rewritten_.size() > kMostRemembered) rewritten_.clear();
  const auto [entry, added] = rewritten_.try_emplace(std::string(text));
  if (added) entry->second = rewrite_(text);
  return entry->second;
}

TextLine Typesetter::set(std::string_view text, Face face, bool verbatim) {
  if (face == Face::Mono || face == Face::MonoBold) return {{std::string(text), face}};
  if (!verbatim) text = rewritten(text);
  TextLine line;
  while (!text.empty()) {
    const std::size_t open = text.find('`');
    const std::size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
    if (close == std::string_view::npos) {
      line.push_back({std::string(text), face});
      break;
    }
    if (open > 0) line.push_back({std::string(text.substr(0, open)), face});
    line.push_back({std::string(text.substr(open + 1, close - open - 1)),
                    face == Face::Bold ? Face::MonoBold : Face::Mono, 0.96F});
    text.remove_prefix(close + 1);
  }
  return line;
}

float Typesetter::width(const TextLine& line, float size) {
  float total = 0;
  for (const Span& span : line) total += fonts_.width(span.face, span.text, size * span.scale);
  return total;
}

std::vector<TextLine> Typesetter::wrap(const TextLine& line, float size, float limit) {
  struct Letter {
    char32_t code;
    const Span* span;
  };
  std::vector<Letter> letters;
  for (const Span& span : line)
    for (std::string_view rest = span.text; !rest.empty();) letters.push_back({take_letter(rest), &span});

  std::vector<TextLine> lines;
  for (std::size_t start = 0; start < letters.size();) {
    std::size_t end = start;
    std::size_t last_space = start;
    for (float used = 0; end < letters.size() && letters[end].code != '\n'; ++end) {
      const auto [code, span] = letters[end];
      // A number stays with the word before it, as in "line 5".
      const bool binds = end > start && letters[end - 1].code >= 'A' && end + 1 < letters.size() &&
                         letters[end + 1].code - '0' < 10;
      if (code == ' ' && !binds) last_space = end;
      used += fonts_.advance(span->face, code) * size * span->scale;
      if (used > limit && end > start) {
        if (last_space > start) end = last_space;
        break;
      }
    }
    TextLine& row = lines.emplace_back();
    for (std::size_t i = start; i < end; ++i) {
      const auto [code, span] = letters[i];
      if (i == start || span != letters[i - 1].span) row.push_back({"", span->face, span->scale});
      append_letter(row.back().text, code);
    }
    const bool separator = end < letters.size() && (letters[end].code == ' ' || letters[end].code == '\n');
    start = end + (separator ? 1 : 0);
  }
  return lines;
}

TextLine Typesetter::elide(TextLine line, float size, float limit) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    Span& span = line[i];
    const float ellipsis = fonts_.advance(span.face, U'…') * size;
    for (std::string_view rest = span.text; !rest.empty();) {
      const std::size_t kept = span.text.size() - rest.size();
      limit -= fonts_.advance(span.face, take_letter(rest)) * size * span.scale;
      if (limit >= ellipsis) continue;
      span.text = span.text.substr(0, kept) + "…";
      line.resize(i + 1);
      return line;
    }
  }
  return line;
}

}  // namespace warpwalk
