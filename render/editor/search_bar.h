// The editor's bar for finding, replacing and going to a line.
#pragma once

#include "render/editor/text_buffer.h"
#include "render/ui/ui.h"

namespace warpwalk {

class SearchBar {
 public:
  // Opens on its keys, and takes its room from the top of `area`. Closing gives the focus to `editor`.
  [[nodiscard]] std::vector<Edit> draw(Ui& ui, Rect& area, const TextBuffer& buffer, const RegionId& editor);
  [[nodiscard]] bool is_open() const { return purpose_ != Purpose::Closed; }
  [[nodiscard]] std::span<const TextRange> matches() const { return matches_; }
  void close() { purpose_ = Purpose::Closed; }

 private:
  enum class Purpose : std::uint8_t { Closed, Find, Replace, GoToLine };

  void take_opening_keys(Ui& ui, const TextBuffer& buffer);
  void draw_finding(Ui& ui, Rect row, const TextBuffer& buffer);
  void draw_replacing(Ui& ui, Rect row, const TextBuffer& buffer);
  void draw_line_number(Ui& ui, Rect row, const TextBuffer& buffer);
  void select_match_from(std::size_t position);
  void select_match_before(std::size_t position);

  Purpose purpose_ = Purpose::Closed;
  std::string wanted_, replacement_, line_;
  std::vector<TextRange> matches_;
  std::vector<Edit> edits_;
  bool has_replaced_ = false;  // So the next match is selected once the text has changed.
};

}  // namespace warpwalk
