#include "render/canvas/typesetter.h"

#include <algorithm>
#include <span>
#include <utility>

#include "render/canvas/utf8.h"

namespace warpwalk {
namespace {

constexpr float kInlineCodeScale = 0.96F;

struct Letter {
  char32_t code;
  const Span* span;
};

bool starts_with_time_unit(std::span<const Letter> letters) {
  return letters.size() >= 2 &&
         std::u32string_view(U"nµm").find(letters[0].code) != std::u32string_view::npos &&
         letters[1].code == 's' && (letters.size() == 2 || letters[2].code < 'A');
}

// A number stays with the word before it, as in "line 5", and with its unit of time.
bool is_breaking_space(std::span<const Letter> letters, std::size_t at) {
  if (letters[at].code != ' ' || starts_with_time_unit(letters.subspan(at + 1))) return false;
  const bool after_word = at > 0 && letters[at - 1].code >= 'A';
  const bool before_digit =
      at + 1 < letters.size() && letters[at + 1].code >= '0' && letters[at + 1].code <= '9';
  return !(after_word && before_digit);
}

// How many of the letters go on one line.
std::size_t letters_that_fit(Fonts& fonts, std::span<const Letter> letters, float size, float limit) {
  std::size_t count = 0;
  std::size_t last_space = 0;
  for (float used = 0; count < letters.size() && letters[count].code != '\n'; ++count) {
    const auto [code, span] = letters[count];
    if (is_breaking_space(letters, count)) last_space = count;
    used += fonts.advance(span->face, code) * size * span->scale;
    if (used > limit && count > 0) return last_space > 0 ? last_space : count;
  }
  return count;
}

TextLine line_of_letters(std::span<const Letter> letters) {
  TextLine line;
  const Span* previous = nullptr;
  for (const auto [code, span] : letters) {
    if (std::exchange(previous, span) != span) line.push_back({"", span->face, span->scale});
    append_letter(line.back().text, code);
  }
  return line;
}

}  // namespace

void Typesetter::set_rewrite(Rewrite rewrite) {
  rewrite_ = std::move(rewrite);
  rewritten_.clear();
}

std::string_view Typesetter::rewritten(std::string_view text) {
  constexpr std::size_t kMostRemembered = 8192;
  const bool has_words = std::ranges::any_of(text, [](char c) { return c >= 'A'; });
  if (!rewrite_ || !has_words) return text;
  if (rewritten_.size() > kMostRemembered) rewritten_.clear();
  const auto [entry, added] = rewritten_.try_emplace(std::string(text));
  if (added) entry->second = rewrite_(text);
  return entry->second;
}

TextLine Typesetter::set(std::string_view text, Face face, bool verbatim) {
  if (is_mono(face)) return {{std::string(text), face}};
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
                    face == Face::Bold ? Face::MonoBold : Face::Mono, kInlineCodeScale});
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
  std::vector<Letter> letters;
  for (const Span& span : line)
    for (std::string_view rest = span.text; !rest.empty();) letters.push_back({take_letter(rest), &span});

  std::vector<TextLine> lines;
  for (std::span<const Letter> rest = letters; !rest.empty();) {
    const std::size_t count = letters_that_fit(fonts_, rest, size, limit);
    lines.push_back(line_of_letters(rest.first(count)));
    rest = rest.subspan(count);
    if (!rest.empty() && (rest.front().code == ' ' || rest.front().code == '\n')) rest = rest.subspan(1);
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
