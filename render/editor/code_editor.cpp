#include "render/editor/code_editor.h"

#include "core/base/text.h"
#include "render/editor/code_text.h"
#include "render/editor/completion.h"

namespace warpwalk {
namespace {

TextRange range_of(const Diagnostic& diagnostic, const TextBuffer& buffer) {
  const int line = diagnostic.place.line;
  if (diagnostic.first_column > 0)
    return {buffer.position_of(line, diagnostic.first_column),
            buffer.position_of(line, diagnostic.end_column)};
  if (diagnostic.place.column > 0) return buffer.word_at(buffer.position_of(line, diagnostic.place.column));
  return {buffer.position_of(line, 1), buffer.position_of(line, 1 << 30)};
}

}  // namespace

const Complaint* fixable(std::span<const Complaint> complaints, const TextBuffer& buffer) {
  const Complaint* found = nullptr;
  const auto caret_line = 1 + std::ranges::count(buffer.part({0, buffer.caret()}), '\n');
  for (const Complaint& complaint : complaints) {
    if (complaint.diagnostic.fixes.empty()) continue;
    if (complaint.diagnostic.place.line == caret_line) return &complaint;
    if (found == nullptr) found = &complaint;
  }
  return found;
}

Edit fix_for(const Complaint& complaint, const TextBuffer& buffer) {
  edit::Replace change;
  for (const Fix& fix : complaint.diagnostic.fixes)
    change.parts.push_back(
        {{buffer.position_of(fix.line, fix.column), buffer.position_of(fix.end_line, fix.end_column)},
         fix.text});
  std::ranges::stable_sort(change.parts, {}, [](const auto& part) { return part.first.start; });
  return change;
}

void CodeEditor::follow_typing(const TextBuffer& buffer, Language language) {
  constexpr std::size_t kLeastLetters = 2;
  completions_.clear();
  picked_.reset();
  if (std::exchange(typed_letter_, false) &&
      buffer.part(buffer.word_at(buffer.caret())).size() >= kLeastLetters)
    completions_ = completions(buffer, pane_.tokens(), language);
}

void CodeEditor::complete(const TextBuffer& buffer, std::size_t which) {
  edits_.emplace_back(edit::Replace{{{buffer.word_at(buffer.caret()), completions_[which]}}});
  completions_.clear();
}

void CodeEditor::take_completion_keys(Ui& ui, const TextBuffer& buffer, Language language) {
  if (ui.take_key(Key::Space, {.control = true}))
    completions_ = completions(buffer, pane_.tokens(), language);
  const std::size_t count = completions_.size();
  if (count == 0) return;
  if (ui.take_key(Key::Down)) picked_ = (picked_.value_or(0) + 1) % count;
  if (ui.take_key(Key::Up)) picked_ = (picked_.value_or(0) + count - 1) % count;
  if (ui.take_key(Key::Tab) || (picked_ && ui.take_key(Key::Enter))) complete(buffer, picked_.value_or(0));
  if (ui.take_key(Key::Escape)) completions_.clear();
}

// `caret` is in pixels.
void CodeEditor::draw_completions(Ui& ui, Rect caret, const TextBuffer& buffer) {
  constexpr float kRow = 24, kHintWidth = 46;
  const TextStyle style{font::kBody, {}, Face::Mono};
  Canvas& canvas = ui.canvas;
  const auto above = canvas.floating();
  const Rect anchor = canvas.from_pixels(caret), window = canvas.bounds();
  Rect card{anchor.x - gap::kBroad, anchor.bottom() + gap::kHair, 0,
            kRow * static_cast<float>(completions_.size()) + gap::kUsual};
  for (const std::string& name : completions_)
    card.w = std::max(card.w, canvas.measure(name, style) + kHintWidth + gap::kBroad);
  card.x = std::min(card.x, window.right() - card.w);
  if (card.bottom() > window.bottom()) card.y = anchor.y - gap::kHair - card.h;
  const Ui::Pane list = ui.overlay("completions", card);
  ui.floating_ground(card, corner::kPanel);
  card = card.inset(gap::kTight);
  for (std::size_t i = 0; i < completions_.size(); ++i) {
    const Rect row = card.cut_top(kRow);
    const bool is_next = i == picked_.value_or(0);
    const Touch touch = ui.row({"completion", i}, row, is_next, Ui::TabStop::No);
    canvas.text(row.inset(gap::kUsual, 0), completions_[i], style);
    if (is_next)
      canvas.text(row.inset(gap::kUsual, 0), "Tab",
                  {font::kFine, ui.theme.muted, Face::Regular, Align::Right});
    if (touch.pressed) ui.focus({kEditorRegion});
    if (touch.clicked) complete(buffer, i);
  }
}

void CodeEditor::draw_editing_marks(Canvas& canvas, Rect text, const TextBuffer& buffer) const {
  const Theme& theme = canvas.theme();
  for (const TextRange match : search_.matches())
    for (const Rect place : pane_.places_of(text, match))
      canvas.box(place.inset(-1, 1), theme.warning.faded(0.25F), 3);
  for (const std::size_t at : {buffer.caret() - 1, buffer.caret()}) {
    const auto other = matching_bracket(buffer.text(), pane_.tokens(), at);
    if (!other) continue;
    for (const std::size_t bracket : {at, *other}) {
      const Rect place = pane_.places_of(text, {bracket, bracket + 1}).front().inset(-1, 2);
      canvas.card(place, theme.muted.faded(0.2F), theme.muted, 2);
    }
    break;
  }
}

void CodeEditor::underline(Ui& ui, Rect text, const TextBuffer& buffer,
                           std::span<const Complaint> complaints) const {
  std::uint64_t count = 0;
  for (const auto& [diagnostic, is_error] : complaints)
    for (const Rect place : pane_.places_of(text, range_of(diagnostic, buffer))) {
      ui.canvas.line(place.at(0, 0.9F), place.at(1, 0.9F), is_error ? ui.theme.bad : ui.theme.warning, 2);
      // The underline alone answers, so that a click on the word still places the caret.
      ui.explain({"diagnostic", count++}, {place.x, place.bottom() - gap::kSnug, place.w, gap::kSnug},
                 {capitalised(diagnostic.cause) + (diagnostic.fixes.empty() ? "" : " (F4 mends it)")});
    }
}

std::vector<Edit> CodeEditor::draw(Ui& ui, Rect area, const TextBuffer& buffer, const CodeLook& look) {
  constexpr float kReach = 10;  // Of a line's ground, beyond the pane's sides.
  Canvas& canvas = ui.canvas;
  if (look.editable) edits_ = search_.draw(ui, area, buffer, {kEditorRegion});
  if (!look.editable) search_.close();
  const Rect rows = area.inset(-kReach, 0);
  const float width = rows.w - look.gutter - look.margin;
  // Only an editor needs the empty line after the last line end.
  const int spare_lines = !look.editable && buffer.text().ends_with('\n') ? 1 : 0;
  const float height =
      pane_.layout(canvas, buffer, width) - CodePane::kRowHeight * static_cast<float>(spare_lines);
  if (const std::pair now{buffer.version(), buffer.caret()};
      std::exchange(shown_, now) != now && look.editable) {
    ui.reveal(name_, area, pane_.place_of_caret({}).y, CodePane::kRowHeight);
    follow_typing(buffer, look.language);
  }
  if (const Rect line = pane_.place_of_line({}, look.revealed_line); look.revealed_line > 0)
    ui.reveal(name_, area, line.y, line.h, CodePane::kRowHeight);
  if (look.editable)
    canvas.card(rows.inset(0, -gap::kHair), ui.theme.well, ui.theme.accent.faded(0.6F), corner::kCard);

  Rect caret;
  {
    const Ui::Pane pane = ui.scroll(name_, area, height);
    const Rect lines = pane.inside.inset(-kReach, 0), text{lines.x + look.gutter, lines.y, width, height};
    const Touch touch =
        look.editable ? ui.control({kEditorRegion}, {rows.x, rows.y, rows.w - kReach, rows.h}) : Touch{};
    if (touch.focused) take_completion_keys(ui, buffer, look.language);
    for (Edit& change : pane_.take_input(ui, touch, text)) {
      const auto* press = std::get_if<KeyPress>(&change);
      typed_letter_ =
          press != nullptr && !press->control && press->text.size() == 1 && is_word_part(press->text[0]);
      edits_.push_back(std::move(change));
    }
    const int first = pane_.line_at(pane.offset);
    const int last = std::min(pane_.line_at(pane.offset + area.h), pane_.line_count() - spare_lines);
    for (int line = first; line <= last; ++line) look.draw_line(pane_.place_of_line(lines, line), line);
    if (look.draw_marks) look.draw_marks(pane_, text, first, last);
    if (look.editable) draw_editing_marks(canvas, text, buffer);
    underline(ui, text, buffer, look.complaints);
    pane_.draw(canvas, text, touch.focused || search_.is_open());
    if (!look.editable && height - pane.offset > area.h + 1) ui.fade_foot(area.inset(-gap::kTight, 0));
    caret = canvas.to_pixels(pane_.place_of_caret(text));
  }
  if (look.editable && !completions_.empty()) draw_completions(ui, caret, buffer);
  if (!look.editable || !ui.has_focus({kEditorRegion})) completions_.clear();
  if (const Complaint* complaint = ui.take_key(Key::F4) ? fixable(look.complaints, buffer) : nullptr)
    edits_.push_back(fix_for(*complaint, buffer));
  return std::exchange(edits_, {});
}

}  // namespace warpwalk
