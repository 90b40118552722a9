// Text with a caret, a selection and undo: what an editor is, apart from how it looks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "render/canvas/input.h"

namespace warpwalk {

// Positions are offsets in bytes.
struct TextRange {
  std::size_t start = 0, end = 0;
  bool operator==(const TextRange&) const = default;
};

namespace edit {
struct Select {
  std::size_t anchor = 0, caret = 0;
};
// All are undone together. They come in rising order and do not overlap.
struct Replace {
  std::vector<std::pair<TextRange, std::string>> parts;
};
}  // namespace edit
using Edit = std::variant<KeyPress, edit::Select, edit::Replace>;

class TextBuffer {
 public:
  void reset(std::string text);  // Also forgets what could be undone.
  void apply(const Edit& change);
  [[nodiscard]] static bool takes(const KeyPress& press);  // Whether the key means anything here.

  [[nodiscard]] const std::string& text() const { return state_.text; }
  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] std::size_t caret() const { return state_.caret; }
  [[nodiscard]] std::size_t anchor() const { return anchor_; }
  [[nodiscard]] TextRange selection() const {
    return {std::min(caret(), anchor_), std::max(caret(), anchor_)};
  }
  [[nodiscard]] std::string_view part(TextRange range) const;
  [[nodiscard]] TextRange word_at(std::size_t position) const;
  [[nodiscard]] std::size_t position_of(int line, int column) const;  // From 1, as a compiler counts.

 private:
  struct State {
    std::string text;
    std::size_t caret = 0;
  };

  void move_to(std::size_t position);
  void select_to(std::size_t position);  // Moves the caret, and leaves the other end of the selection.
  void press(const KeyPress& press);
  void press_shortcut(const KeyPress& press);
  void type(const std::string& typed);
  void break_line();
  void replace(const edit::Replace& change);
  void replace_selection(std::string_view text);
  [[nodiscard]] TextRange selected_lines() const;
  void replace_lines(const std::string& lines);
  void restore(std::vector<State>& from, std::vector<State>& to);
  [[nodiscard]] std::optional<std::size_t> goal_of(const KeyPress& press) const;
  // A letter from the caret, or with Ctrl a word, the way that an arrow, Backspace or Delete goes.
  [[nodiscard]] std::size_t neighbour(const KeyPress& press) const;
  [[nodiscard]] TextRange indent_at(std::size_t position) const;
  [[nodiscard]] std::size_t line_start(std::size_t position) const;
  [[nodiscard]] std::size_t line_end(std::size_t position) const;

  State state_;
  std::size_t anchor_ = 0;
  std::vector<State> undo_, redo_;
  bool in_word_ = false;  // The letters of one word are undone together.
  std::uint64_t version_ = 0;
};

}  // namespace warpwalk
