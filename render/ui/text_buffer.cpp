#include "render/ui/text_buffer.h"

#include <cctype>
#include "core/base/text.h"

namespace warpwalk {
namespace {

bool is_word_byte(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || !is_ascii(byte);
}

}  // namespace

void TextBuffer::reset(std::string text) {
  state_ = {std::move(text), 0};
  undo_.clear();
  redo_.clear();
  move_to(0, false);
  ++version_;
}

void TextBuffer::move_to(std::size_t position, bool selecting) {
  state_.caret = std::min(position, text().size());
  if (!selecting) anchor_ = state_.caret;
  in_word_ = false;
}

void TextBuffer::move_to_place(int line, int column) {
  std::size_t start = 0;
  for (; line > 1 && line_end(start) < text().size(); --line) start = line_end(start) + 1;
  std::size_t at = std::min(start + static_cast<std::size_t>(std::max(column, 1) - 1), line_end(start));
  while (at > start && is_continuation_byte(text()[at])) --at;
  move_to(at, false);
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

std::size_t TextBuffer::neighbour(bool forward, bool by_word) const {
  std::size_t at = caret();
  const std::size_t limit = forward ? text().size() : 0;
  while (at != limit) {
    at = forward ? at + 1 : at - 1;
    if (at == limit || is_continuation_byte(text()[at])) continue;
    if (!by_word || !is_word_byte(text()[forward ? at : at - 1])) break;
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
  move_to(start + text.size(), false);
  in_word_ = letter;
  ++version_;
}

void TextBuffer::restore(std::vector<State>& from, std::vector<State>& to) {
  if (from.empty()) return;
  to.push_back(std::move(state_));
  state_ = std::move(from.back());
  from.pop_back();
  move_to(state_.caret, false);
  ++version_;
}

bool TextBuffer::press_shortcut(const KeyPress& press, std::optional<std::string>& copied) {
  const auto letter = static_cast<char32_t>(press.key);
  if (letter == 'a') {
    move_to(0, false);
    move_to(text().size(), true);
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

bool TextBuffer::press(const KeyPress& press, std::optional<std::string>& copied) {
  const std::size_t start = line_start(caret());
  const std::size_t indent = std::min(text().find_first_not_of(" \t", start), text().size());
  switch (press.key) {
    case Key::Left:
    case Key::Right: {
      const bool forward = press.key == Key::Right;
      const bool collapses = anchor_ != caret() && !press.shift;
      move_to(!collapses ? neighbour(forward, press.control)
              : forward  ? selection_end()
                         : selection_start(),
              press.shift);
      return true;
    }
    case Key::Home:
      move_to(press.control ? 0 : caret() == indent ? start : indent, press.shift);
      return true;
    case Key::End:
      move_to(press.control ? text().size() : line_end(caret()), press.shift);
      return true;
    case Key::Backspace:
    case Key::Delete:
      if (anchor_ == caret()) anchor_ = neighbour(press.key == Key::Delete, press.control);
      replace_selection("");
      return true;
    case Key::Enter:
      replace_selection("\n" + text().substr(start, std::min(indent, caret()) - start));
      return true;
    case Key::Tab:
      replace_selection("  ");
      return true;
    default:
      if (press.control) return press_shortcut(press, copied);
      if (!press.text.empty()) replace_selection(press.text);
      return !press.text.empty();
  }
}

}  // namespace warpwalk
