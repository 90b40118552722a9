// Lays a TextBuffer out as highlighted code that wraps, and turns the pointer and keys into Edits.
#pragma once

#include "render/canvas/highlight.h"
#include "render/editor/text_buffer.h"
#include "render/ui/ui.h"

namespace warpwalk {

class CodePane {
 public:
  enum class Lines : std::uint8_t { Many, One };  // One line leaves Enter, Tab, Up and Down to others.
  static constexpr float kTextSize = font::kSmall, kRowHeight = 21;

  // Wraps the buffer to this width, and returns the height. The rest is about that buffer, as it was then.
  float layout(Canvas& canvas, const TextBuffer& buffer, float width);
  [[nodiscard]] std::span<const Token> tokens() const { return tokens_; }
  [[nodiscard]] int line_count() const { return rows_.back().line; }
  // All the rows of a line, from 1, where the text starts at the corner of `area`.
  [[nodiscard]] Rect place_of_line(Rect area, int line) const;
  [[nodiscard]] int line_at(float y) const { return rows_[row_at(y)].line; }
  [[nodiscard]] Rect place_of_caret(Rect area) const;
  [[nodiscard]] std::vector<Rect> places_of(Rect area, TextRange range) const;  // A part of each of its rows.

  struct Word {
    std::string_view text;
    int line = 0;
    std::size_t start = 0;
    Rect place;
  };
  // The names on these lines, but for those that follow a dot or lie in a comment.
  [[nodiscard]] std::vector<Word> names(Rect area, int first_line, int last_line) const;

  // Takes the pointer, and keys while it has the focus.
  [[nodiscard]] std::vector<Edit> take_input(Ui& ui, const Touch& touch, Rect area,
                                             Lines lines = Lines::Many) const;
  void draw(Canvas& canvas, Rect area, bool with_caret) const;

 private:
  struct Row {
    std::size_t start = 0, end = 0;
    int line = 1;
    int indent = 0;  // In columns, for the rest of a wrapped line.
  };

  void wrap();
  [[nodiscard]] std::size_t row_of(std::size_t position) const;
  [[nodiscard]] std::size_t row_at(float y) const;
  [[nodiscard]] float x_of(const Row& row, std::size_t position) const;
  [[nodiscard]] std::size_t position_at(Point point) const;

  const TextBuffer* buffer_ = nullptr;
  std::vector<Row> rows_{Row{}};
  std::vector<Token> tokens_;
  std::uint64_t version_ = ~0ULL;
  int columns_ = 0;
  float column_width_ = 1;
};

}  // namespace warpwalk
