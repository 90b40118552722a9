// Text with a caret, a selection and undo: what an editor is, apart from how it looks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/ui/input.h"

namespace warpwalk {

class TextBuffer {
 public:
  void reset(std::string text);  // Also forgets what could be undone.
  [[nodiscard]] const std::string& text() const { return state_.text; }
  [[nodiscard]] std::uint64_t version() const { return version_; }

  // Positions are offsets in bytes.
  [[nodiscard]] std::size_t caret() const { return state_.caret; }
  [[nodiscard]] std::size_t selection_start() const { return std::min(state_.caret, anchor_); }
  [[nodiscard]] std::size_t selection_end() const { return std::max(state_.caret, anchor_); }
  void move_to(std::size_t position);
  void select_to(std::size_t position);      // Moves the caret, and leaves the other end of the selection.
  void move_to_place(int line, int column);  // From 1, as a compiler counts.
  void select_word();
  void select_all();

  // False if the key means nothing here. Cutting or copying sets `copied`.
  bool press(const KeyPress& press, std::optional<std::string>& copied);

 private:
  struct State {
    std::string text;
    std::size_t caret = 0;
  };

  [[nodiscard]] std::optional<std::size_t> goal_of(const KeyPress& press) const;
  bool press_shortcut(const KeyPress& press, std::optional<std::string>& copied);
  void shift_lines(const KeyPress& press);
  void replace_selection(std::string_view text);
  void restore(std::vector<State>& from, std::vector<State>& to);
  // A letter from the caret, or with Ctrl a word, the way that an arrow, Backspace or Delete goes.
  [[nodiscard]] std::size_t neighbour(const KeyPress& press) const;
  [[nodiscard]] std::size_t indent_end() const;  // In the caret's line.
  [[nodiscard]] std::size_t line_start(std::size_t position) const;
  [[nodiscard]] std::size_t line_end(std::size_t position) const;

  State state_;
  std::size_t anchor_ = 0;
  std::vector<State> undo_, redo_;
  bool in_word_ = false;  // The letters of one word are undone together.
  std::uint64_t version_ = 0;
};

}  // namespace warpwalk
