#include "render/editor/search_bar.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "render/editor/code_text.h"

namespace warpwalk {
namespace {

constexpr const char *kFindField = "search.find", *kReplaceField = "search.replacement",
                     *kLineField = "search.line";

}  // namespace

void SearchBar::take_opening_keys(Ui& ui, const TextBuffer& buffer) {
  const auto opens = [&](char letter, Purpose purpose, const char* field) {
    if (!ui.take_key(static_cast<Key>(letter), {.control = true})) return false;
    purpose_ = purpose;
    ui.focus({field});
    return true;
  };
  const std::string_view selected = buffer.part(buffer.selection());
  if ((opens('f', Purpose::Find, kFindField) || opens('h', Purpose::Replace, kFindField)) &&
      !selected.empty() && !contains(selected, "\n"))
    wanted_ = selected;
  if (opens('g', Purpose::GoToLine, kLineField)) line_.clear();
}

// Both go round at the ends.
void SearchBar::select_match_from(std::size_t position) {
  if (matches_.empty()) return;
  const auto next = std::ranges::lower_bound(matches_, position, {}, &TextRange::start);
  const TextRange match = next == matches_.end() ? matches_.front() : *next;
  edits_.emplace_back(edit::Select{match.start, match.end});
}

void SearchBar::select_match_before(std::size_t position) {
  if (matches_.empty()) return;
  const auto next = std::ranges::lower_bound(matches_, position, {}, &TextRange::start);
  select_match_from((next == matches_.begin() ? matches_.back() : *(next - 1)).start);
}

void SearchBar::draw_finding(Ui& ui, Rect row, const TextBuffer& buffer) {
  const bool typing = ui.has_focus({kFindField});
  const bool next = ui.icon_button({"search.next"}, row.cut_right(tall::kControl, gap::kTight),
                                   Icon::StepForward, "The next (Enter or F3)");
  const bool previous = ui.icon_button({"search.previous"}, row.cut_right(tall::kControl, gap::kTight),
                                       Icon::StepBack, "The one before (Shift+F3)");
  const Rect count = row.cut_right(62, gap::kTight);
  const bool changed =
      ui.text_field({kFindField}, row, wanted_, {.placeholder = "Find", .selects_all = true});
  matches_ = matches_of(buffer.text(), wanted_);
  if (changed) select_match_from(buffer.selection().start);
  if (next || std::exchange(has_replaced_, false) || (typing && ui.take_key(Key::Enter)))
    select_match_from(buffer.selection().end);
  if (previous || (typing && ui.take_key(Key::Enter, {.shift = true})))
    select_match_before(buffer.selection().start);

  const auto current = std::ranges::find(matches_, buffer.selection());
  const std::string total = std::to_string(matches_.size());
  const std::string place = current == matches_.end()
                                ? total + " found"
                                : fmt::format("{} of {}", current - matches_.begin() + 1, total);
  if (!wanted_.empty())
    ui.canvas.text_if_fits(
        count, {place, total},
        {font::kSmall, matches_.empty() ? ui.theme.bad : ui.theme.muted, Face::Regular, Align::Centre});
}

void SearchBar::draw_replacing(Ui& ui, Rect row, const TextBuffer& buffer) {
  const bool all = ui.button({"search.replace_all"}, row.cut_right(46, gap::kTight), "All", Emphasis::Plain,
                             "Replace every match");
  const bool one = ui.button({"search.replace"}, row.cut_right(76, gap::kTight), "Replace") ||
                   (ui.has_focus({kReplaceField}) && ui.take_key(Key::Enter));
  ui.text_field({kReplaceField}, row, replacement_, {.placeholder = "Replace with", .selects_all = true});
  edit::Replace change;
  for (const TextRange match : matches_)
    if (all || (one && match == buffer.selection())) change.parts.emplace_back(match, replacement_);
  if (!change.parts.empty()) edits_.emplace_back(std::move(change));
  has_replaced_ = one;
  if (one) ui.redraw_in();
}

void SearchBar::draw_line_number(Ui& ui, Rect row, const TextBuffer& buffer) {
  constexpr std::int64_t kLastLine = 1 << 30;
  if (ui.text_field({kLineField}, row, line_, {.placeholder = "Go to line"}) && leading_number(line_) > 0) {
    const std::size_t start =
        buffer.position_of(static_cast<int>(std::min(leading_number(line_), kLastLine)), 1);
    edits_.emplace_back(edit::Select{start, start});
  }
  if (ui.has_focus({kLineField}) && ui.take_key(Key::Enter)) close();
}

std::vector<Edit> SearchBar::draw(Ui& ui, Rect& area, const TextBuffer& buffer, const RegionId& editor) {
  take_opening_keys(ui, buffer);
  if (const bool back = ui.take_key(Key::F3, {.shift = true}); back || ui.take_key(Key::F3)) {
    matches_ = matches_of(buffer.text(), wanted_);
    back ? select_match_before(buffer.selection().start) : select_match_from(buffer.selection().end);
  }
  matches_.clear();
  if (is_open()) {
    Rect row = area.cut_top(tall::kControl, gap::kSnug);
    const Rect cross = row.cut_right(tall::kControl, gap::kTight);
    purpose_ == Purpose::GoToLine ? draw_line_number(ui, row, buffer) : draw_finding(ui, row, buffer);
    const Rect second = purpose_ == Purpose::Replace ? area.cut_top(tall::kControl, gap::kSnug) : Rect{};
    if (ui.has_focus({kFindField}) && !second.empty() && ui.take_key(Key::Tab)) ui.focus({kReplaceField});
    if (!second.empty()) draw_replacing(ui, second, buffer);
    if (ui.icon_button({"search.close"}, cross, Icon::Cross, "Close (Esc)") || ui.take_key(Key::Escape))
      close();
    if (!is_open()) ui.focus(editor);
  }
  return std::exchange(edits_, {});
}

}  // namespace warpwalk
