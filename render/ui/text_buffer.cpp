#include "render/ui/text_buffer.h"

#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr std::string_view kIndent = "  ";

bool is_word_byte(char byte) { return is_word_part(byte) || !is_ascii(byte); }

}  // namespace

void TextBuffer::reset(std::string text) {
  state_ = {std::move(text), 0};
  undo_.clear();
  redo_.clear();
  move_to(0);
  ++version_;
}

void TextBuffer::move_to(std::size_t position) {
  select_to(position);
  anchor_ = caret();
}

void TextBuffer::select_to(std::size_t position) {
  state_.caret = std::min(position, text().size());
  in_word_ = false;
}

void TextBuffer::select_all() {
  anchor_ = 0;
  select_to(text().size());
}

void TextBuffer::move_to_place(int line, int column) {
  std::size_t start = 0;
  for (; line > 1 && line_end(start) < text().size(); --line) start = line_end(start) + 1;
  std::size_t at = std::min(start + static_cast<std::size_t>(std::max(column, 1) - 1), line_end(start));
  while (at > start && is_continuation_byte(text()[at])) --at;
  move_to(at);
}

void TextBuffer::select_word() {
  while (anchor_ > 0 && is_word_byte(text()[anchor_ - 1])) --anchor_;
  while (state_.caret < text().size() && is_word_byte(text()[state_.caret])) ++state_.caret;
}

std::size_t TextBuffer::line_start(std::size_t position) const {
  return position == 0 ? 0 : text().rfind('\n', position - 1) + 1;
}

std::size_t TextBuffer::line_end(std::size_t position) const {
  return std::min(text().find('\n', position), text().size());
}

std::size_t TextBuffer::indent_end() const {
  return std::min(text().find_first_not_of(" \t", line_start(caret())), text().size());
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
  const std::size_t start = selection_start();
  state_.text.replace(start, selection_end() - start, text);
  move_to(start + text.size());
  in_word_ = letter;
  ++version_;
}

// Tab indents every line that the selection touches, and Shift+Tab takes an indent away.
void TextBuffer::shift_lines(const KeyPress& press) {
  const bool selected = anchor_ != caret();
  const std::size_t start = line_start(selection_start());
  const std::size_t end = line_end(selected ? selection_end() - 1 : caret());
  const std::string lines = text().substr(start, end - start) + '\n';
  std::string shifted;
  for (const std::string_view line : lines_of(lines)) {
    if (press.shift)
      shifted += line.substr(
          line.starts_with('\t') ? 1 : std::min({line.find_first_not_of(' '), line.size(), kIndent.size()}));
    else if (!line.empty())
      shifted.append(kIndent).append(line);
    shifted += '\n';
  }
  if (shifted == lines) return;
  shifted.pop_back();
  move_to(start);
  select_to(end);
  replace_selection(shifted);
  if (selected) anchor_ = start;
}

void TextBuffer::restore(std::vector<State>& from, std::vector<State>& to) {
  if (from.empty()) return;
  to.push_back(std::move(state_));
  state_ = std::move(from.back());
  from.pop_back();
  move_to(state_.caret);
  ++version_;
}

bool TextBuffer::press_shortcut(const KeyPress& press, std::optional<std::string>& copied) {
  const auto letter = static_cast<char32_t>(press.key);
  if (letter == 'a') {
    select_all();
  } else if (letter == 'c' || letter == 'x') {
    if (anchor_ != caret()) copied = text().substr(selection_start(), selection_end() - selection_start());
    if (letter == 'x') replace_selection("");
  } else if (letter == 'v') {
    std::string pasted = press.text;
    std::erase(pasted, '\r');
    replace_selection(pasted);
  } else if (letter == 'z' && !press.shift) {
    restore(undo_, redo_);
  } else if (letter == 'z' || letter == 'y') {
    restore(redo_, undo_);
  } else {
    return false;
  }
  return true;
}

// Where a key moves the caret, if it is one that does.
std::optional<std::size_t> TextBuffer::goal_of(const KeyPress& press) const {
  const bool collapses = anchor_ != caret() && !press.shift;
  switch (press.key) {
    case Key::Left:
      return collapses ? selection_start() : neighbour(press);
    case Key::Right:
      return collapses ? selection_end() : neighbour(press);
    case Key::Home:
      if (press.control) return 0;
      return caret() == indent_end() ? line_start(caret()) : indent_end();
    case Key::End:
      return press.control ? text().size() : line_end(caret());
    default:
      return std::nullopt;
  }
}

bool TextBuffer::press(const KeyPress& press, std::optional<std::string>& copied) {
  if (const auto goal = goal_of(press)) {
    press.shift ? select_to(*goal) : move_to(*goal);
    return true;
  }
  switch (press.key) {
    case Key::Backspace:
    case Key::Delete:
      if (anchor_ == caret()) anchor_ = neighbour(press);
      replace_selection("");
      return true;
    case Key::Enter: {
      const std::size_t start = line_start(caret());
      replace_selection("\n" + text().substr(start, std::min(indent_end(), caret()) - start));
      return true;
    }
    case Key::Tab:
      if (anchor_ == caret() && !press.shift)
        replace_selection(kIndent);
      else
        shift_lines(press);
      return true;
    default:
      if (press.control) return press_shortcut(press, copied);
      if (!press.text.empty()) replace_selection(press.text);
      return !press.text.empty();
  }
}

}  // namespace warpwalk
