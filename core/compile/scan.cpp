#include "core/compile/scan.h"

#include <cxxabi.h>

#include <charconv>
#include <cstdlib>
#include <memory>

namespace warpwalk::scan {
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

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word(char c) { return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlank);
  if (first == text.npos) return text.substr(text.size());
  return text.substr(first, text.find_last_not_of(kBlank) - first + 1);
}

std::vector<std::string_view> lines(std::string_view text) {
  std::vector<std::string_view> result;
  for (; !text.empty(); text = after(text, "\n")) result.push_back(before(text, "\n"));
  return result;
}

std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return text.substr(at == text.npos ? text.size() : at + mark.size());
}

std::string_view before(std::string_view text, std::string_view mark) {
  return text.substr(0, text.find(mark));
}

std::string_view last_word(std::string_view text) { return text.substr(text.rfind(' ') + 1); }

std::int64_t number(std::string_view text, std::int64_t otherwise) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

std::size_t closing(std::string_view text, std::size_t open) {
  return walk_brackets(text, open, [](std::size_t, int depth) { return depth == 0; });
}

std::string_view inside(std::string_view text, std::size_t open) {
  if (open >= text.size()) return {};
  return text.substr(open + 1, closing(text, open) - open - 1);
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

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

std::string demangle(const std::string& symbol) {
  constexpr std::size_t kLongestSymbol = 1024;  // The demangler recurses.
  if (!symbol.starts_with("_Z") || symbol.size() > kLongestSymbol) return symbol;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

}  // namespace warpwalk::scan
