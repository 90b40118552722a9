#include "app/panels/draft_panel.h"

#include <utility>

#include "app/panels/complaints.h"
#include "app/state/draft.h"
#include "app/state/typeset_code.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr float kDraftZoom = 1.2F, kDraftGutter = 44;

void draw_draft_line(const PanelContext& panel, Rect place, int line) {
  const Theme& theme = panel.theme;
  const Document& document = panel.state.document();
  const bool faulty = std::ranges::any_of(
      document.draft_errors(), [&](const Diagnostic& error) { return document.line_of(error) == line; });
  if (faulty) panel.canvas.card(place, theme.tint(theme.bad, 0.2F), theme.bad, corner::kRow);
  Rect row = place.cut_top(CodePane::kRowHeight);
  const Rect gutter = row.cut_left(kDraftGutter - gap::kUsual, gap::kWide);
  if (faulty && line < 1000)
    panel.canvas.icon(Icon::Warning, {gutter.x + gap::kUsual, gutter.centre().y}, 9, theme.bad);
  panel.canvas.text(gutter, std::to_string(line),
                    {font::kFine, faulty ? theme.bad : theme.faint, Face::Mono, Align::Right});
  if (document.source.text().empty())
    panel.canvas.text(row, "Paste a kernel with Ctrl+V, or type one.", {font::kBody, theme.muted});
}

void draw_draft_editor(const PanelContext& panel, Rect area, std::span<const Complaint> complaints) {
  Ui& ui = panel.ui;
  const Document& document = panel.state.document();
  CodeEditor& editor = panel.memory.editor;
  // Nothing else here takes text, so a click elsewhere does not keep the keys from the editor.
  if (panel.state.dialog() == Dialog::None && !ui.memory().focus_shown && ui.memory().open_menu.empty() &&
      !editor.is_searching())
    ui.focus({kEditorRegion});
  const auto zoomed = panel.canvas.transformed({area.x + gap::kWide, area.y + gap::kTight}, kDraftZoom);
  const CodeLook look{.editable = true,
                      .language = document.setup()->scene.language,
                      .complaints = complaints,
                      .gutter = kDraftGutter,
                      .margin = gap::kWide,
                      .draw_line = [&](Rect place, int line) { draw_draft_line(panel, place, line); }};
  const Rect room{0, 0, (area.w - gap::kBroad) / kDraftZoom, (area.h - gap::kUsual) / kDraftZoom};
  for (Edit& change : editor.draw(ui, room, document.source, look))
    panel.ask(action::EditSource{std::move(change)});
  // Tab indents here, so Escape is the way on to the other controls.
  if (ui.has_focus({kEditorRegion}) && panel.state.player().state().settled && ui.take_key(Key::Escape))
    ui.focus({"files"}, /*shown=*/true);
}

void go_to_error(const PanelContext& panel, const Diagnostic& error) {
  const Document& document = panel.state.document();
  if (const int line = document.line_of(error); line > 0) {
    const std::size_t position = document.source.position_of(line, error.place.column);
    panel.ask(action::EditSource{edit::Select{position, position}});
  }
  panel.ui.focus({kEditorRegion});
}

float draw_draft_errors(const PanelContext& panel, Rect area, const std::vector<Diagnostic>& errors) {
  const float top = area.y;
  for (std::size_t i = 0; i < errors.size(); ++i) {
    // One missing name gives the same error at each use.
    if (std::ranges::find(errors, errors[i].cause, &Diagnostic::cause) != errors.begin() + i) continue;
    const std::string text = panel.state.document().describe(errors[i]);
    const Rect card =
        area.cut_top(panel.canvas.paragraph_height(area.w - 46, text, {font::kLead}) + 18, gap::kUsual);
    const Touch touch = panel.ui.pad({"draft.error", i}, card, panel.theme.tint(panel.theme.bad, 0.13F),
                                     panel.theme.tint(panel.theme.bad, 0.24F), corner::kPanel);
    panel.canvas.icon(Icon::Warning, {card.x + 17, card.y + 19}, 11, panel.theme.bad);
    panel.canvas.paragraph({card.x + 34, card.y + 9, card.w - 46, 0}, text, {font::kLead});
    if (touch.clicked) go_to_error(panel, errors[i]);
  }
  return area.y - top;
}

// Takes its room from the top of `area`.
bool draw_draft_button(const PanelContext& panel, const RegionId& id, Rect& area, std::string_view label) {
  return panel.ui.button(id, area.cut_top(tall::kField, gap::kWide).cut_left(panel.ui.button_width(label)),
                         label, Emphasis::Strong);
}

// For code that was copied from a book.
void offer_repair(const PanelContext& panel, Rect& area, const std::vector<Diagnostic>& errors) {
  const std::string& code = panel.state.document().source.text();
  const auto is_stray_sign = [](const Diagnostic& error) { return contains(error.cause, "<U+"); };
  if (const auto bare = without_line_numbers(code)) {
    if (draw_draft_button(panel, {"draft.repair"}, area, "Remove the line numbers"))
      panel.ask(action::Retype{*bare});
  } else if (const std::string plain = with_plain_signs(code);
             plain != code && std::ranges::any_of(errors, is_stray_sign)) {
    if (draw_draft_button(panel, {"draft.repair"}, area, "Use plain quotes and dashes"))
      panel.ask(action::Retype{plain});
  }
}

void draw_draft_side(const PanelContext& panel, Rect area, const std::vector<Diagnostic>& errors) {
  constexpr std::string_view kWelcome =
      "It runs as soon as it compiles. The kernel alone is enough: a launch and its data are proposed from "
      "the signature.";
  constexpr std::string_view kAdvice =
      "Mend it here, and it runs as soon as it compiles. Start with the first error, since the others often "
      "follow from it.";
  const Document& document = panel.state.document();
  const bool empty = document.source.text().empty(), compiling = panel.state.player().state().loading;
  area = panel.ui.panel(area).inset(gap::kTight, gap::kTight);
  panel.canvas.text(area.cut_top(tall::kControl, gap::kSnug),
                    compiling         ? "Compiling…"
                    : !errors.empty() ? "It cannot run yet"
                    : empty           ? "A new kernel"
                                      : "Not run yet",
                    {font::kTitle, {}, Face::Bold});
  area.cut_top(
      panel.canvas.paragraph(area, errors.empty() ? kWelcome : kAdvice, {font::kLead, panel.theme.muted}),
      gap::kWide);
  if (!errors.empty()) {
    offer_repair(panel, area, errors);
    return panel.ui.scrolling("draft.errors", area,
                              [&](Rect room) { return draw_draft_errors(panel, room, errors); });
  }
  const std::string_view starter = starter_kernel(document.setup()->scene.language);
  if (compiling || (empty && starter.empty())) return;
  if (!draw_draft_button(panel, {"draft.start"}, area, empty ? "Start from a small kernel" : "Compile it"))
    return;
  panel.ask(empty ? Action(action::Retype{std::string(starter)}) : action::Rerun{});
}

}  // namespace

void draw_draft(const PanelContext& panel, Rect area) {
  constexpr std::array<std::string_view, 5> kLanguages{"CUDA", "HIP", "OpenCL", "Metal", "PTX"};
  const AppState& state = panel.state;
  const std::vector<Diagnostic>& errors = state.document().draft_errors();
  if (!state.player().state().settled) panel.ui.redraw_in(0.1);
  // A file that has just failed opens at its first error.
  if (std::exchange(panel.memory.shown_draft, state.document().draft_count()) !=
          state.document().draft_count() &&
      !errors.empty())
    go_to_error(panel, errors.front());
  draw_draft_side(panel, area.cut_right(std::clamp(area.w * 0.32F, 270.F, 460.F), gap::kUsual), errors);
  area = panel.ui.panel(area).inset(0, gap::kHair);
  Rect header = area.cut_top(tall::kControl, gap::kUsual);
  if (state.document().unsaved() && panel.link({"save"}, header, "Save", "Ctrl+S")) panel.ask(action::Save{});
  const std::vector<Complaint> complaints = complaints_of(state);
  offer_fix(panel, header, complaints);
  if (int language = static_cast<int>(state.document().setup()->scene.language);
      state.document().is_untitled() &&
      panel.ui.tabs("draft.language", header.cut_right(350, gap::kUsual), kLanguages, language))
    panel.ask(action::ChooseLanguage{static_cast<Language>(language)});
  panel.cropped_text(header, state.document().name(),
                     {.size = font::kLead, .face = Face::Bold, .verbatim = true});
  draw_draft_editor(panel, area, complaints);
}

}  // namespace warpwalk
