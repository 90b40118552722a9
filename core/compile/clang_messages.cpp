#include "core/compile/clang_messages.h"

#include <algorithm>
#include <optional>
#include <set>

#include "core/base/text.h"
#include "core/compile/brackets.h"

namespace warpwalk {
namespace {

// Reads "file:line:column" from the end, since a file's name may hold colons.
Place place_in(std::string_view text) {
  Place place;
  for (int* part : {&place.column, &place.line}) {
    const std::size_t colon = text.rfind(':');
    if (colon == text.npos || leading_number(text.substr(colon + 1), -1) < 0) break;
    *part = static_cast<int>(leading_number(text.substr(colon + 1)));
    text = text.substr(0, colon);
  }
  if (place.line == 0) std::swap(place.line, place.column);
  place.file = text;
  return place;
}

// clang quotes code with apostrophes, and Warpwalk with backticks.
std::string with_backticks(std::string_view message) {
  std::string text(message);
  for (std::size_t open = text.find('\''); open != text.npos; open = text.find('\'', open + 1)) {
    const std::size_t close = text.find('\'', open + 1);
    if (close == text.npos || (open > 0 && is_word_part(text[open - 1]))) continue;
    text[open] = text[close] = '`';
  }
  return text;
}

// "file:3:7: error: text"
struct Message {
  Place place;
  std::string_view severity, text;
};

std::optional<Message> message_in(std::string_view line) {
  std::string_view first_mark;
  for (const std::string_view mark : {": fatal error: ", ": error: ", ": warning: ", ": note: "})
    if (contains(first_mark.empty() ? line : before(line, first_mark), mark)) first_mark = mark;
  if (first_mark.empty()) return std::nullopt;
  const std::string_view severity = last_word(first_mark.substr(0, first_mark.rfind(':')));
  return Message{place_in(before(line, first_mark)), severity, after(line, first_mark)};
}

// Only a note tells that an overload was passed over for being the host's.
void add_host_only_note(std::string& cause, std::string_view note) {
  if (cause.starts_with("no matching function") && !contains(cause, "__host__") &&
      contains(note, "call to __host__ function from"))
    cause += ", a __host__ function";
}

}  // namespace

std::vector<Diagnostic> diagnostics_in(std::string_view messages, std::string_view severity,
                                       const SourceFiles& files) {
  constexpr std::string_view kIncludedFrom = "In file included from ";
  const auto is_users = [&](const Place& place) { return place.line > 0 && files.is_users(place.file); };
  const auto resolved = [&](const Place& place) {
    return Place{files.resolve(place.file), place.line, place.column};
  };
  std::vector<Diagnostic> found;
  Place includer{files.main};
  bool wants_place = false;  // The last one found lies outside the user's files, so a note may place it.
  for (const std::string_view line : lines_of(messages)) {
    if (line.starts_with(kIncludedFrom)) {
      const Place place = place_in(after(line.substr(0, line.size() - 1), kIncludedFrom));
      if (is_users(place)) includer = resolved(place);
      continue;
    }
    const std::optional<Message> message = message_in(line);
    if (!message) continue;
    if (message->severity == severity) {
      wants_place = !is_users(message->place);
      found.push_back({wants_place ? includer : resolved(message->place), with_backticks(message->text)});
    } else if (message->severity != "note") {
      wants_place = false;
    } else if (is_users(message->place) && !found.empty()) {
      add_host_only_note(found.back().cause, message->text);
      if (wants_place) found.back().place = resolved(message->place);
      wants_place = false;
    }
  }
  std::set<std::string> seen;
  std::erase_if(found,
                [&](const Diagnostic& diagnostic) { return !seen.insert(to_string(diagnostic)).second; });
  return found;
}

std::vector<std::string> headers_in(std::string_view messages, const SourceFiles& files) {
  std::vector<std::string> headers;
  for (const std::string_view line : lines_of(messages)) {
    const std::string_view dots = before(line, " "),
                           path = after(line, " ");  // A dot for each level of nesting.
    if (dots.empty() || dots.find_first_not_of('.') != dots.npos || !files.is_users(path)) continue;
    std::string header = files.resolve(path);
    replace_all(header, "\\\"", "\"");
    replace_all(header, "\\\\", "\\");
    if (std::ranges::count(headers, header) == 0) headers.push_back(std::move(header));
  }
  return headers;
}

}  // namespace warpwalk
