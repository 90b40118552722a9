#include "render/stage/warp/code_excerpt.h"

#include <fmt/core.h>

#include <set>

#include "core/base/text.h"
#include "core/narration/statement_words.h"
#include "core/narration/variable_table.h"
#include "core/stepping/whereabouts.h"
#include "render/canvas/highlight.h"
#include "render/stage/parts/lanes.h"

namespace warpwalk {
namespace {

constexpr float kCodeAdvance = 0.6F;  // Of a letter, at size 1.
constexpr float kNumberWidth = 34;

Color group_color(const Theme& theme, LaneGroup::State state) {
  switch (state) {
    case LaneGroup::State::False:
      return theme.constant;
    case LaneGroup::State::Waiting:
      return theme.warning;
    case LaneGroup::State::Rejoining:
      return theme.accent;
    default:
      return theme.good;
  }
}

class CodeExcerpt {
 public:
  CodeExcerpt(const StageContext& stage, Rect area)
      : stage_(stage),
        canvas_(stage.canvas),
        theme_(stage.theme),
        record_(*stage.frame.statement),
        running_(*record_.statement),
        groups_(lane_groups(stage.frame)),
        is_shown_(stage.frame.loaded->shows(running_.file)),
        ground_(area),
        rows_(area.inset(gap::kUsual, gap::kSnug)) {
    row_height_ = std::clamp(rows_.h / 8, 22.F, 30.F);
    choose_lines();
    strip_ = std::min(rows_.w * 0.2F, 5.F * static_cast<float>(stage.frame.plan().warp_width));
    for (const LaneGroup& group : groups_)
      beside_ = std::max(beside_, strip_ + 12 + canvas_.measure(label_of(group), {label_size()}));
    fit_text();
  }

  void draw() const {
    canvas_.box(ground_, theme_.well, 7);
    stage_.explain("paths", 0, Rect(ground_).cut_right(beside_ + 16), {"", "divergence"});
    Rect rows = rows_.with_height(row_height_ * static_cast<float>(row_count(lines_)));
    for (int previous = *lines_.begin() - 1; const int line : lines_) {
      if (std::exchange(previous, line) != line - 1)
        canvas_.line({rows.x + 6, rows.y}, {rows.right() - 6, rows.y}, theme_.line, 1);
      draw_line(rows.cut_top(row_height_ * static_cast<float>(row_count({line}))), line);
    }
  }

 private:
  // Lanes that wait in another file, or for a function's end, are drawn after the last line.
  [[nodiscard]] int line_of(const LaneGroup& group) const {
    return group.at != nullptr && group.at->file == running_.file &&
                   (is_shown_ || group.at->line == running_.line)
               ? group.at->line
               : kElsewhere;
  }

  [[nodiscard]] std::vector<const LaneGroup*> groups_at(int line) const {
    std::vector<const LaneGroup*> found;
    for (const LaneGroup& group : groups_)
      if (line_of(group) == line) found.push_back(&group);
    return found;
  }

  [[nodiscard]] std::size_t row_count(const std::set<int>& lines) const {
    std::size_t count = 0;
    for (const int line : lines) count += std::max<std::size_t>(1, groups_at(line).size());
    return count;
  }

  // Where lanes are comes first, then the tests that they lie in, then the neighbourhood.
  void choose_lines() {
    const auto room = static_cast<std::size_t>(rows_.h / row_height_);
    const auto offer = [&](int line) {
      const bool exists =
          line == kElsewhere || (is_shown_ && line >= 1 && line <= std::ssize(stage_.frame.loaded->lines));
      if (exists && lines_.insert(line).second && row_count(lines_) > room) lines_.erase(line);
    };
    lines_ = {running_.line};
    for (const LaneGroup& group : groups_) offer(line_of(group));
    for (int line = running_.line; running_.kind != SourceStatement::Kind::Entry && line <= running_.end_line;
         ++line)
      offer(line);
    const std::vector<SourceStatement>& statements = steps_of(stage_.frame.plan()).statements;
    for (int outer = running_.parent; outer >= 0 && !record_.waiting.empty();
         outer = statements[outer].parent)
      offer(statements[outer].line);
    const int last = *std::prev(lines_.lower_bound(kElsewhere));
    for (int line = *lines_.begin(); line < last && last - *lines_.begin() < static_cast<int>(room); ++line)
      offer(line);
    for (int distance = 1; distance < static_cast<int>(room); ++distance)
      for (const int line : {running_.line - distance, running_.line + distance}) offer(line);
  }

  [[nodiscard]] std::string text_of(int line) const {
    if (line == kElsewhere) return "";
    if (!is_shown_) return on_one_line(running_.text);
    std::string text = stage_.frame.loaded->lines[line - 1];
    replace_all(text, "\t", "  ");
    return text;
  }

  static std::string label_of(const LaneGroup& group) {
    return group.lanes.any() ? fmt::format("{} {}", group.lanes.count(), group.words) : group.words;
  }
  [[nodiscard]] float label_size() const { return std::min(15.F, row_height_ * 0.6F); }

  // Comments may be cut off, and so may what does not fit even in small type.
  void fit_text() {
    for (const int line : lines_)
      if (const std::string text = text_of(line); !trim(text).empty())
        indent_ = std::min(indent_, text.find_first_not_of(' '));
    size_ = row_height_ * 0.66F;
    for (const int line : lines_) {
      const std::string code(before(text_of(line), "//"));
      if (trim(code).empty()) continue;
      const float room = rows_.w - kNumberWidth - (groups_at(line).empty() ? 0 : beside_ + 8);
      size_ =
          std::min(size_, room / kCodeAdvance / static_cast<float>(code.find_last_not_of(' ') + 1 - indent_));
    }
    size_ = std::max(size_, 13.F);
  }

  // The statement's own stretch of the line, in bytes of `text_of`.
  [[nodiscard]] std::pair<std::size_t, std::size_t> stretch_in(int line, const std::string& text) const {
    const std::size_t start = text.find_first_not_of(' ');
    if (!is_shown_ || running_.column == 0 || running_.kind == SourceStatement::Kind::Entry)
      return {start, text.size()};
    const std::string_view raw = stage_.frame.loaded->lines[line - 1];
    const auto widened = [&](int column) {
      const std::string_view earlier = raw.substr(0, column - 1);
      return earlier.size() + static_cast<std::size_t>(std::ranges::count(earlier, '\t'));
    };
    return {line == running_.line ? widened(running_.column) : start,
            line == running_.end_line ? widened(running_.end_column) : text.size()};
  }

  void draw_code(Rect row, int line, bool is_running) const {
    const std::string text = text_of(line);
    if (trim(text).empty()) return;
    const TextStyle style{size_, {}, Face::Mono, Align::Left, true};
    const auto x_of = [&](std::size_t at) {
      return canvas_.measure(std::string_view(text).substr(indent_, std::max(at, indent_) - indent_), style);
    };
    const auto clip = canvas_.cropped(row.inset(-gap::kTight, 0));
    if (is_running) {
      const auto [from, to] = stretch_in(line, text);
      const float room = row.w;
      row.x -= std::clamp(x_of(to) - room, 0.F, x_of(from));  // A long line slides until the statement shows.
      canvas_.card(
          Rect{row.x + x_of(from), row.y, std::min(room, x_of(to) - x_of(from)), row.h}.inset(-3, 1.5F),
          theme_.tint(theme_.accent, 0.24F), theme_.accent, corner::kRow);
    }
    const auto fade = canvas_.faded(is_running || !groups_at(line).empty() ? 1 : 0.62F);
    const std::vector<Token> tokens = highlight(text);
    for (std::size_t start = indent_, end = start; start < text.size(); start = end) {
      const bool is_word = is_word_part(text[start]);
      while (end < text.size() && tokens[end] == tokens[start] &&
             (tokens[end] != Token::Plain || is_word_part(text[end]) == is_word))
        ++end;
      const std::string_view piece = std::string_view(text).substr(start, end - start);
      const Rect place{row.x + x_of(start), row.y, x_of(end) - x_of(start), row.h};
      canvas_.text({place.x, place.y, place.w + size_, place.h}, piece,
                   {size_, color_of(theme_, tokens[start]), Face::Mono, Align::Left, true});
      if (!is_word || text[std::max<std::size_t>(start, 1) - 1] == '.' ||
          parts_named(stage_.frame, piece, line).empty())
        continue;
      const Touch touch = stage_.touch("variable", static_cast<std::uint64_t>(line) << 12 | start, place);
      if (!touch.hovered) continue;
      const auto [title, rows] = variable_table(stage_.frame, piece, line);
      stage_.surface.tip(touch, {title, "", rows});
    }
  }

  void draw_group(Rect row, const LaneGroup& group) const {
    const Color color = group_color(theme_, group.state);
    const Rect strip = row.cut_left(strip_, gap::kUsual);
    if (group.lanes.any())
      draw_lanes(canvas_, strip.with_height(row_height_ * 0.56F), stage_.frame.plan().warp_width, group.lanes,
                 record_.present, color);
    else
      canvas_.line(strip.at(0, 0.5F), strip.at(1, 0.5F), color, 2);
    canvas_.text(row, label_of(group), {label_size(), color});
  }

  void draw_line(Rect area, int line) const {
    Rect beside = groups_at(line).empty() ? Rect{} : area.cut_right(beside_, gap::kUsual);
    for (const LaneGroup* group : groups_at(line)) draw_group(beside.cut_top(row_height_), *group);
    const bool is_running = line == running_.line || (line > running_.line && line <= running_.end_line &&
                                                      running_.kind != SourceStatement::Kind::Entry);
    const Rect number = area.cut_left(kNumberWidth - 10, 10);
    if (line == kElsewhere)
      return static_cast<void>(canvas_.text(
          area, groups_at(line).front()->at == nullptr ? "the function's end" : "in another file",
          {font::kBody, theme_.muted}));
    canvas_.text(number, std::to_string(line),
                 {font::kSmall, is_running ? theme_.text : theme_.muted, Face::Mono, Align::Right});
    draw_code(area.with_height(row_height_), line, is_running);
  }

  static constexpr int kElsewhere = 1 << 30;

  const StageContext& stage_;
  Canvas& canvas_;
  const Theme& theme_;
  const StatementRecord& record_;
  const SourceStatement& running_;
  std::vector<LaneGroup> groups_;
  bool is_shown_;  // Or else the statement lies in a header, of which only its own text is at hand.
  Rect ground_, rows_;
  std::set<int> lines_;
  float row_height_ = 0, beside_ = 0, strip_ = 0, size_ = 0;
  std::size_t indent_ = std::string::npos;
};

}  // namespace

void draw_code_excerpt(const StageContext& stage, Rect area) { CodeExcerpt(stage, area).draw(); }

}  // namespace warpwalk
