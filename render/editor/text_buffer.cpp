#include "render/editor/text_buffer.h"

#include <atomic>

#include "core/base/text.h"
#include "render/editor/code_text.h"

namespace warpwalk {
namespace {

bool is_word_byte(char byte) { return is_word_part(byte) || !is_ascii(byte); }

// No two texts share one, so a pane can tell when it is given another buffer.
std::uint64_t fresh_version() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

void TextBuffer::reset(std::string text) {
  state_ = {std::move(text), 0};
  undo_.clear();
  redo_.clear();
  move_to(0);
  version_ = fresh_version();
}

void TextBuffer::apply(const Edit& change) {
  if (const auto* key = std::get_if<KeyPress>(&change)) {
    press(*key);
  } else if (const auto* range = std::get_if<edit::Select>(&change)) {
    move_to(range->anchor);
    select_to(range->caret);
  } else {
    replace(std::get<edit::Replace>(change));
  }
}

void TextBuffer::move_to(std::size_t position) {
  select_to(position);
  anchor_ = caret();
}

void TextBuffer::select_to(std::size_t position) {
  state_.caret = std::min(position, text().size());
  in_word_ = false;
}

std::string_view TextBuffer::part(TextRange range) const {
  return std::string_view(text()).substr(range.start, range.end - range.start);
}

std::size_t TextBuffer::position_of(int line, int column) const {
  std::size_t start = 0;
  for (; line > 1 && line_end(start) < text().size(); --line) start = line_end(start) + 1;
  std::size_t at = std::min(start + static_cast<std::size_t>(std::max(column, 1) - 1), line_end(start));
  while (at > start && is_continuation_byte(text()[at])) --at;
  return at;
}

TextRange TextBuffer::word_at(std::size_t position) const {
  TextRange word{position, position};
  while (word.start > 0 && is_word_byte(text()[word.start - 1])) --word.start;
  while (word.end < text().size() && is_word_byte(text()[word.end])) ++word.end;
  return word;
}

std::size_t TextBuffer::line_start(std::size_t position) const {
  return position == 0 ? 0 : text().rfind('\n', position - 1) + 1;
}

std::size_t TextBuffer::line_end(std::size_t position) const {
  return std::min(text().find('\n', position), text().size());
}

TextRange TextBuffer::indent_at(std::size_t position) const {
  const std::size_t start = line_start(position);
  return {start, std::min(text().find_first_not_of(" \t", start), text().size())};
}

std::size_t TextBuffer::neighbour(const KeyPress& press) const {
  const bool forward = press.key == Key::Right || press.key == Key::Delete;
  std::size_t at = caret();
  const std::size_t limit = forward ? text().size() : 0;
  while (at != limit) {
    at = forward ? at + 1 : at - 1;
    if (at == limit || is_continuation_byte(text()[at])) continue;
    if (!press.control || !is_word_byte(text()[forward ? at : at - 1])) break;
  }
  return at;
}

void TextBuffer::replace_selection(std::string_view text) {
  constexpr std::size_t kMostUndoBytes = 32 << 20;
  const bool letter = text.size() == 1 && is_word_byte(text[0]);
  if (text.empty() && anchor_ == caret()) return;
  if (!(letter && in_word_)) undo_.push_back(state_);
  if (undo_.size() > 1 && undo_.size() * state_.text.size() > kMostUndoBytes) undo_.erase(undo_.begin());
  redo_.clear();
  const auto [start, end] = selection();
  state_.text.replace(start, end - start, text);
  move_to(start + text.size());
  in_word_ = letter;
  version_ = fresh_version();
}

void TextBuffer::replace(const edit::Replace& change) {
  if (change.parts.empty() || change.parts.back().first.end > text().size()) return;
  std::string changed;
  std::size_t done = change.parts.front().first.start;
  for (const auto& [range, words] : change.parts) {
    if (range.start < done) return;
    changed.append(part({done, range.start})).append(words);
    done = range.end;
  }
  move_to(change.parts.front().first.start);
  select_to(done);
  replace_selection(changed);
}

TextRange TextBuffer::selected_lines() const {
  return {line_start(selection().start), line_end(anchor_ != caret() ? selection().end - 1 : caret())};
}

void TextBuffer::replace_lines(const std::string& lines) {
  const TextRange range = selected_lines();
  if (lines == part(range)) return;
  const bool selected = anchor_ != caret();
  replace({{{range, lines}}});
  if (selected) anchor_ = range.start;
}

// The new line keeps the indent, and goes one deeper after an opening brace.
void TextBuffer::break_line() {
  const auto [start, end] = selection();
  const TextRange indent = indent_at(start);
  const std::string same = "\n" + std::string(part({indent.start, std::min(indent.end, start)}));
  if (!trim(part({indent.start, start})).ends_with('{')) return replace_selection(same);
  const std::string deeper = same + std::string(indent_of(text()));
  const bool closes = trim(part({end, line_end(end)})).starts_with('}');
  replace_selection(closes ? deeper + same : deeper);
  move_to(start + deeper.size());
}

// A closing brace that starts its line goes under the line of its opening one.
void TextBuffer::type(const std::string& typed) {
  const bool starts_line = anchor_ == caret() && indent_at(caret()).end >= caret();
  replace_selection(typed);
  if (typed != "}" || !starts_line) return;
  if (const auto opening = matching_bracket(text(), highlight(text()), caret() - 1))
    replace({{{{line_start(caret()), caret()}, std::string(part(indent_at(*opening))) + typed}}});
}

void TextBuffer::restore(std::vector<State>& from, std::vector<State>& to) {
  if (from.empty()) return;
  to.push_back(std::move(state_));
  state_ = std::move(from.back());
  from.pop_back();
  move_to(state_.caret);
  version_ = fresh_version();
}

bool TextBuffer::takes(const KeyPress& press) {
  constexpr Key kEditing[] = {Key::Left, Key::Right, Key::Home, Key::End, Key::Backspace, Key::Delete};
  if (std::ranges::count(kEditing, press.key) > 0) return true;
  if (!press.control) return !press.text.empty() || press.key == Key::Enter || press.key == Key::Tab;
  return std::u32string_view(U"acxvzyk/").find(static_cast<char32_t>(press.key)) != std::u32string_view::npos;
}

void TextBuffer::press_shortcut(const KeyPress& press) {
  const auto letter = static_cast<char32_t>(press.key);
  std::string pasted = press.text;
  std::erase(pasted, '\r');
  if (letter == 'a') apply(edit::Select{0, text().size()});
  if (letter == 'x') replace_selection("");
  if (letter == 'v') replace_selection(pasted);
  if (letter == 'z' && !press.shift) restore(undo_, redo_);
  if (letter == 'y' || (letter == 'z' && press.shift)) restore(redo_, undo_);
  if (letter == '/' || letter == 'k') replace_lines(with_comments_toggled(part(selected_lines())));
}

// Where a key moves the caret, if it is one that does.
std::optional<std::size_t> TextBuffer::goal_of(const KeyPress& press) const {
  const bool collapses = anchor_ != caret() && !press.shift;
  switch (press.key) {
    case Key::Left:
      return collapses ? selection().start : neighbour(press);
    case Key::Right:
      return collapses ? selection().end : neighbour(press);
    case Key::Home:
      if (press.control) return 0;
      return caret() == indent_at(caret()).end ? line_start(caret()) : indent_at(caret()).end;
    case Key::End:
      return press.control ? text().size() : line_end(caret());
    default:
      return std::nullopt;
  }
}

void TextBuffer::press(const KeyPress& press) {
  if (const auto goal = goal_of(press)) return press.shift ? select_to(*goal) : move_to(*goal);
  switch (press.key) {
    case Key::Backspace:
    case Key::Delete:
      if (anchor_ == caret()) anchor_ = neighbour(press);
      return replace_selection("");
    case Key::Enter:
      return break_line();
    case Key::Tab:
      if (anchor_ == caret() && !press.shift) return replace_selection(indent_of(text()));
      return replace_lines(
          shifted(part(selected_lines()), indent_of(text()), press.shift ? Shift::Out : Shift::In));
    default:
      if (press.control) return press_shortcut(press);
      if (!press.text.empty()) type(press.text);
  }
}

}  // namespace warpwalk
