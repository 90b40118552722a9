#include "render/editor/code_pane.h"

#include <utility>

#include "core/base/text.h"

namespace warpwalk {
namespace {

// The columns that a byte adds: a tab is four, and the scripts of East Asia are two wide.
int columns_of(char byte) {
  constexpr unsigned char kFirstWideLead = 0xe3;
  if (byte == '\t') return 4;
  if (is_continuation_byte(byte)) return 0;
  return static_cast<unsigned char>(byte) >= kFirstWideLead ? 2 : 1;
}

// How many rows down a key moves the caret.
float rows_moved_by(Key key) {
  constexpr float kPage = 10;
  switch (key) {
    case Key::Up:
      return -1;
    case Key::Down:
      return 1;
    case Key::PageUp:
      return -kPage;
    case Key::PageDown:
      return kPage;
    default:
      return 0;
  }
}

}  // namespace

float CodePane::layout(Canvas& canvas, const TextBuffer& buffer, float width) {
  buffer_ = &buffer;
  column_width_ = canvas.measure("0", {kTextSize, {}, Face::Mono});
  const int columns = std::max(8, static_cast<int>(width / column_width_));
  const bool edited = std::exchange(version_, buffer_->version()) != buffer_->version();
  const bool resized = std::exchange(columns_, columns) != columns;
  if (edited) tokens_ = highlight(buffer_->text());
  if (edited || resized) wrap();
  return kRowHeight * static_cast<float>(rows_.size());
}

// A long line breaks after a space if it can, or else before a name, and its rest hangs in from its indent.
void CodePane::wrap() {
  constexpr int kHangingIndent = 4;
  const std::string& text = buffer_->text();
  rows_.assign(1, {});
  int used = 0;
  std::optional<int> indent;  // Known from the line's first letter on.
  std::size_t after_space = 0, before_name = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    Row& row = rows_.back();
    if (text[at] == '\n') {
      row.end = at;
      rows_.push_back({at + 1, at + 1, row.line + 1});
      used = 0;
      indent.reset();
      continue;
    }
    if (indent && is_letter(text[at]) && !is_word_part(text[at - 1])) before_name = at;
    if (!indent && text[at] != ' ' && text[at] != '\t') indent = used;
    used += columns_of(text[at]);
    if (used > columns_ && text[at] != ' ') {
      row.end = after_space > row.start ? after_space : before_name > row.start ? before_name : at;
      used = std::min(indent.value_or(0) + kHangingIndent, columns_ / 3);
      at = row.end - 1;
      before_name = 0;
      rows_.push_back({row.end, row.end, row.line, used});
    } else if (text[at] == ' ' && indent) {
      after_space = at + 1;
    }
  }
  rows_.back().end = text.size();
}

Rect CodePane::place_of_line(Rect area, int line) const {
  const auto rows = std::ranges::equal_range(rows_, line, {}, &Row::line);
  return {area.x, area.y + kRowHeight * static_cast<float>(rows.begin() - rows_.begin()), area.w,
          kRowHeight * static_cast<float>(rows.size())};
}

Rect CodePane::place_of_caret(Rect area) const {
  const std::size_t row = row_of(buffer_->caret());
  return {area.x + x_of(rows_[row], buffer_->caret()), area.y + kRowHeight * static_cast<float>(row), 0,
          kRowHeight};
}

std::vector<Rect> CodePane::places_of(Rect area, TextRange range) const {
  const auto [first, end] = range;
  std::vector<Rect> places;
  for (std::size_t index = row_of(first);
       index < rows_.size() && (rows_[index].start < end || places.empty()); ++index) {
    const Row& row = rows_[index];
    const std::size_t from =
        std::min(row.end, buffer_->text().find_first_not_of(" \t", std::max(first, row.start)));
    const float left = x_of(row, from),
                right = std::max(left + column_width_, x_of(row, std::min(end, row.end)));
    places.push_back(
        {area.x + left, area.y + kRowHeight * static_cast<float>(index), right - left, kRowHeight});
  }
  return places;
}

std::vector<CodePane::Word> CodePane::names(Rect area, int first_line, int last_line) const {
  const std::string_view text = buffer_->text();
  std::vector<Word> words;
  for (auto row = std::ranges::lower_bound(rows_, first_line, {}, &Row::line);
       row != rows_.end() && row->line <= last_line; ++row)
    for (std::size_t start = row->start, end = start; start < row->end; start = ++end) {
      while (end < row->end && is_word_part(text[end])) ++end;
      if (end == start || tokens_[start] != Token::Plain || (start > 0 && text[start - 1] == '.')) continue;
      words.push_back(
          {text.substr(start, end - start),
           row->line,
           start,
           {area.x + x_of(*row, start), area.y + kRowHeight * static_cast<float>(row - rows_.begin()),
            x_of(*row, end) - x_of(*row, start), kRowHeight}});
    }
  return words;
}

std::size_t CodePane::row_of(std::size_t position) const {
  return std::ranges::upper_bound(rows_, position, {}, &Row::start) - rows_.begin() - 1;
}

std::size_t CodePane::row_at(float y) const {
  return std::min(static_cast<std::size_t>(std::max(0.F, y / kRowHeight)), rows_.size() - 1);
}

float CodePane::x_of(const Row& row, std::size_t position) const {
  int columns = row.indent;
  for (std::size_t at = row.start; at < position; ++at) columns += columns_of(buffer_->text()[at]);
  return column_width_ * static_cast<float>(columns);
}

std::size_t CodePane::position_at(Point point) const {
  const Row& row = rows_[row_at(point.y)];
  std::size_t at = row.start;
  for (int column = row.indent; at < row.end; ++at) {
    const int columns = columns_of(buffer_->text()[at]);
    if (columns > 0 && (static_cast<float>(column) + 0.5F) * column_width_ > point.x) break;
    column += columns;
  }
  return at;
}

std::vector<Edit> CodePane::take_input(Ui& ui, const Touch& touch, Rect area, Lines lines) const {
  std::vector<Edit> edits;
  const auto move_caret = [&](Point to, bool selecting) {
    edits.emplace_back(edit::Select{selecting ? buffer_->anchor() : position_at(to), position_at(to)});
  };
  const Point pointer = touch.pointer - Point{area.x, area.y};
  if (touch.double_clicked) {
    const TextRange word = buffer_->word_at(position_at(pointer));
    edits.emplace_back(edit::Select{word.start, word.end});
  } else if (touch.pressed || (touch.held && ui.dragged_region() != nullptr)) {
    move_caret(pointer, !touch.pressed || ui.input().shift);
  }
  if (!touch.focused) return edits;
  ui.expect_code();
  ui.take_keys([&](KeyPress press) {
    const float rows = rows_moved_by(press.key);
    if (lines == Lines::One) {
      if (rows != 0 || press.key == Key::Enter || press.key == Key::Tab) return false;
      std::ranges::replace(press.text, '\n', ' ');
    }
    if (rows == 0 && !TextBuffer::takes(press)) return false;
    const bool copies = press.control && (press.key == Key{'c'} || press.key == Key{'x'});
    if (copies && buffer_->anchor() != buffer_->caret())
      ui.copy(std::string(buffer_->part(buffer_->selection())));
    if (rows != 0)
      move_caret(place_of_caret({}).centre() + Point{0, rows * kRowHeight}, press.shift);
    else
      edits.emplace_back(std::move(press));
    return true;
  });
  return edits;
}

void CodePane::draw(Canvas& canvas, Rect area, bool with_caret) const {
  const std::string_view text = buffer_->text();
  for (const Row& row : rows_) {
    const Rect place = area.cut_top(kRowHeight);
    if (!canvas.visible(place)) continue;
    const std::size_t from = std::max(row.start, buffer_->selection().start);
    const std::size_t to = std::min(row.end, buffer_->selection().end);
    if (with_caret && from < to)
      canvas.box({place.x + x_of(row, from), place.y, x_of(row, to) - x_of(row, from), place.h},
                 canvas.theme().accent.faded(0.32F));
    for (std::size_t start = row.start, end = start; start < row.end; start = end) {
      const bool tab = text[start] == '\t';
      while (end < row.end && tokens_[end] == tokens_[start] && (text[end] == '\t') == tab) ++end;
      if (!tab)
        canvas.text({place.x + x_of(row, start), place.y, 1e5F, place.h}, text.substr(start, end - start),
                    {kTextSize, color_of(canvas.theme(), tokens_[start]), Face::Mono});
    }
    if (with_caret && &row == &rows_[row_of(buffer_->caret())])
      canvas.box({place.x + x_of(row, buffer_->caret()) - 0.5F, place.y + 2, 1.6F, place.h - 4},
                 canvas.theme().accent);
  }
}

}  // namespace warpwalk
