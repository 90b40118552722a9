#include "core/lesson/mutants.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/base/text.h"
#include "core/compile/cpp_tokens.h"

namespace warpwalk {
namespace {

// Line ends stay, so that lines keep their numbers.
std::string without_comments(std::string code) {
  for (std::size_t at = code.find('/'); at != std::string::npos; at = code.find('/', at + 1)) {
    const bool is_line = code.compare(at, 2, "//") == 0;
    if (!is_line && code.compare(at, 2, "/*") != 0) continue;
    const std::size_t close = code.find(is_line ? "\n" : "*/", at + 2);
    const std::size_t end = close == std::string::npos ? code.size() : close + (is_line ? 0 : 2);
    for (std::size_t inside = at; inside < end; ++inside)
      if (code[inside] != '\n') code[inside] = ' ';
  }
  return code;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// What an atomic function stores, given the `old` number and its `operand`.
std::string_view plain_update(const std::string& function) {
  const std::string name = lower_case(function);
  if (!name.starts_with("atomic")) return "";
  if (contains(name, "add")) return "old + operand";
  if (contains(name, "sub")) return "old - operand";
  if (contains(name, "max")) return "old > operand ? old : operand";
  return contains(name, "min") ? "old < operand ? old : operand" : "";
}

class Mutator {
 public:
  explicit Mutator(const std::string& code) : tokens_(cpp_tokens(without_comments(code))) {}

  std::vector<Mutant> all() {
    std::size_t condition_end = 0;
    for (std::size_t at = 0; at + 1 < tokens_.size(); ++at) {
      const std::string& word = tokens_[at].text;
      if (word == "<" || word == ">") move_bound(at, at < condition_end);
      if (tokens_[at + 1].text != "(") continue;
      const std::size_t end = after_brackets(at + 1);
      if (is_one_of(word, {"if", "for", "while"})) condition_end = end;
      if (word == "if") drop_guard(at, end);
      if (is_one_of(word, {"__syncthreads", "__syncwarp", "barrier", "work_group_barrier",
                           "threadgroup_barrier", "simdgroup_barrier"}))
        add(at, end, "(void)0", fmt::format("no `{}`", word));
      if (const std::string_view update = plain_update(word); !update.empty())
        add(at, at + 1, "NOT_ATOMIC", fmt::format("`{}` is not atomic", word),
            fmt::format("#define NOT_ATOMIC(where, what) ({{ __typeof__(where) place = (where); "
                        "__typeof__(*place + 0) old = *place, operand = (what); *place = {}; old; }})\n",
                        update));
    }
    return std::move(mutants_);
  }

 private:
  [[nodiscard]] std::string text_of(std::size_t first, std::size_t end) const {
    std::string text;
    for (const CppToken& token : std::span(tokens_).subspan(first, end - first))
      text += token.gap + token.text;
    return text;
  }

  [[nodiscard]] std::string quoted(std::size_t first, std::size_t end) const {
    std::string text;
    for (std::size_t at = first; at < end; ++at)
      text += (at > first && !tokens_[at].gap.empty() ? " " : "") + tokens_[at].text;
    return text;
  }

  [[nodiscard]] std::size_t after_brackets(std::size_t at) const {
    for (int depth = 0; at + 1 < tokens_.size(); ++at) {
      depth += tokens_[at].text == "(" ? 1 : tokens_[at].text == ")" ? -1 : 0;
      if (depth == 0) return at + 1;
    }
    return at;
  }

  void add(std::size_t first, std::size_t end, std::string_view instead, const std::string& change,
           const std::string& preamble = "") {
    const std::string start = text_of(0, first) + tokens_[first].gap;
    mutants_.push_back({fmt::format("line {}: {}", 1 + std::ranges::count(start, '\n'), change),
                        preamble + start + std::string(instead) + text_of(end, tokens_.size())});
  }

  void drop_guard(std::size_t at, std::size_t end) {
    const std::size_t body = end + (tokens_[end].text == "{" ? 1 : 0);
    const bool leaves = is_one_of(tokens_[body].text, {"return", "continue", "break"});
    add(at, end, leaves ? "if (0)" : "if (1)", fmt::format("no `{}`", quoted(at, end)));
  }

  // Outside a condition, only spaces tell a comparison from a template's bracket.
  void move_bound(std::size_t at, bool in_condition) {
    const std::string& sign = tokens_[at].text;
    const CppToken& next = tokens_[at + 1];
    const bool or_equal = next.text == "=" && next.gap.empty();
    const std::size_t end = at + (or_equal ? 2 : 1);
    const bool is_half = at == 0 || next.text == sign || tokens_[at - 1].text == sign ||
                         (tokens_[at - 1].text == "-" && tokens_[at].gap.empty());
    if (is_half || end + 1 >= tokens_.size() ||
        (!in_condition && (tokens_[at].gap.empty() || tokens_[end].gap.empty())))
      return;
    const std::string other = or_equal ? sign : sign + "=";
    const std::string further =
        fmt::format("{} 1 {}", (sign == "<") == or_equal ? '-' : '+', quoted(at, end));
    const std::string &left = tokens_[at - 1].text, &right = tokens_[end].text;
    for (const std::string& instead : {other, further})
      add(at, end, " " + instead,
          fmt::format("`{0} {1} {2}` as `{0} {3} {2}`", left, quoted(at, end), right, instead));
  }

  std::vector<CppToken> tokens_;
  std::vector<Mutant> mutants_;
};

}  // namespace

std::vector<Mutant> mutants_of(const std::string& code) { return Mutator(code).all(); }

}  // namespace warpwalk
