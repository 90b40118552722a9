#include "app/panels/draft_panel.h"

#include <utility>

#include "app/desk/draft.h"
#include "app/desk/typeset_code.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr float kDraftZoom = 1.2F, kDraftGutter = 44;

void draw_draft_editor(const PanelContext& panel, Rect area, const std::vector<Diagnostic>& errors) {
  Ui& ui = panel.ui;
  Canvas& canvas = panel.canvas;
  const Document& document = panel.desk.document;
  CodePane& code = panel.desk.document.source;
  canvas.card(area, panel.theme.well, panel.theme.accent.faded(0.6F), 6);
  const auto zoomed = canvas.transformed({area.x + 6, area.y + 6}, kDraftZoom);
  area = {0, 0, (area.w - 20) / kDraftZoom, (area.h - 12) / kDraftZoom};
  const Rect text{kDraftGutter, 0, area.w - kDraftGutter, area.h};
  // Nothing else here takes text, so a click elsewhere does not keep the keys from the editor.
  if (panel.desk.dialog == Dialog::None && !ui.memory().focus_shown && ui.memory().open_menu.name.empty())
    ui.focus({"editor"});
  // Tab indents here, so Escape is the way on to the other controls.
  if (ui.has_focus({"editor"}) && panel.desk.player.state().settled && ui.take_key(Key::Escape)) {
    ui.focus({"files"});
    ui.memory().focus_shown = true;
  }
  if (code.edit(ui, ui.control({"editor"}, area), text.moved(0, -ui.scroll_state("draft").offset)) ||
      std::exchange(panel.state.reveals_caret, false))
    panel.ui.reveal("draft", area, code.caret_top(), CodePane::kRowHeight);
  const float offset = ui.scroll("draft", area, code.layout(canvas, text.w));
  const auto clip = canvas.cropped(area);
  for (int line = code.line_at(offset); line <= code.line_at(offset + area.h); ++line) {
    Rect place = code.place_of_line(area.moved(0, -offset), line);
    const bool faulty =
        std::ranges::any_of(errors, [&](const Diagnostic& error) { return document.line_of(error) == line; });
    if (faulty) canvas.card(place, panel.theme.tint(panel.theme.bad, 0.2F), panel.theme.bad, 4);
    const Rect gutter = place.cut_top(CodePane::kRowHeight).cut_left(kDraftGutter - 8);
    if (faulty && line < 1000)
      canvas.icon(Icon::Warning, {gutter.x + 8, gutter.centre().y}, 9, panel.theme.bad);
    canvas.text(gutter, std::to_string(line),
                {11.5F, faulty ? panel.theme.bad : panel.theme.faint, Face::Mono, Align::Right});
  }
  code.draw(canvas, text.moved(0, -offset), ui.has_focus({"editor"}));
  if (code.buffer.text().empty())
    canvas.text(code.place_of_line(text, 1).moved(5, 0), "Paste a kernel with Ctrl+V, or type one.",
                {13, panel.theme.muted});
}

void go_to_error(const PanelContext& panel, const Diagnostic& error) {
  TextBuffer& buffer = panel.desk.document.source.buffer;
  const int line = panel.desk.document.line_of(error);
  if (line > 0) buffer.move_to_place(line, error.place.column);
  panel.state.reveals_caret = true;
  panel.ui.focus({"editor"});
  panel.ui.redraw_in();
}

float draw_draft_errors(const PanelContext& panel, Rect area, const std::vector<Diagnostic>& errors) {
  const float top = area.y;
  for (std::size_t i = 0; i < errors.size(); ++i) {
    // One missing name gives the same error at each use.
    if (std::ranges::find(errors, errors[i].cause, &Diagnostic::cause) != errors.begin() + i) continue;
    const std::string text = panel.desk.document.describe(errors[i]);
    const Rect card = area.cut_top(panel.canvas.paragraph_height(area.w - 46, text, {14.5F}) + 18, 8);
    const Touch touch = panel.ui.control({"draft.error", i}, card);
    panel.canvas.box(card, panel.theme.tint(panel.theme.bad, touch.hovered ? 0.24F : 0.13F), 7);
    panel.canvas.icon(Icon::Warning, {card.x + 17, card.y + 19}, 11, panel.theme.bad);
    panel.canvas.paragraph({card.x + 34, card.y + 9, card.w - 46, 0}, text, {14.5F});
    if (touch.clicked) go_to_error(panel, errors[i]);
  }
  return area.y - top;
}

// Takes its room from the top of `area`.
bool draw_draft_button(const PanelContext& panel, const RegionId& id, Rect& area, std::string_view label) {
  return panel.ui.button(id, area.cut_top(32, 14).cut_left(panel.ui.button_width(label)), label,
                         Emphasis::Strong);
}

// For code that was copied from a book.
void offer_repair(const PanelContext& panel, Rect& area, const std::vector<Diagnostic>& errors) {
  Document& document = panel.desk.document;
  const std::string& code = document.source.buffer.text();
  const auto is_stray_sign = [](const Diagnostic& error) { return contains(error.cause, "<U+"); };
  if (const auto bare = without_line_numbers(code)) {
    if (draw_draft_button(panel, {"draft.repair"}, area, "Remove the line numbers")) document.retype(*bare);
  } else if (const std::string plain = with_plain_signs(code);
             plain != code && std::ranges::any_of(errors, is_stray_sign)) {
    if (draw_draft_button(panel, {"draft.repair"}, area, "Use plain quotes and dashes"))
      document.retype(plain);
  }
}

void draw_draft_side(const PanelContext& panel, Rect area, const std::vector<Diagnostic>& errors) {
  constexpr std::string_view kWelcome =
      "It runs as soon as it compiles. The kernel alone is enough: a launch and its data are proposed from "
      "the signature.";
  constexpr std::string_view kAdvice =
      "Mend it here, and it runs as soon as it compiles. Start with the first error, since the others often "
      "follow from it.";
  Document& document = panel.desk.document;
  const bool empty = document.source.buffer.text().empty(), compiling = panel.desk.player.state().loading;
  area = panel.ui.panel(area).inset(4, 4);
  panel.canvas.text(area.cut_top(28, 6),
                    compiling         ? "Compiling…"
                    : !errors.empty() ? "It cannot run yet"
                    : empty           ? "A new kernel"
                                      : "Not run yet",
                    {19, {}, Face::Bold});
  area.cut_top(panel.canvas.paragraph(area, errors.empty() ? kWelcome : kAdvice, {14, panel.theme.muted}),
               14);
  if (!errors.empty()) {
    offer_repair(panel, area, errors);
    return panel.ui.scrolling("draft.errors", area,
                              [&](Rect room) { return draw_draft_errors(panel, room, errors); });
  }
  const std::string_view starter = starter_kernel(document.setup()->scene.language);
  if (compiling || (empty && starter.empty())) return;
  if (!draw_draft_button(panel, {"draft.start"}, area, empty ? "Start from a small kernel" : "Compile it"))
    return;
  if (empty)
    document.source.buffer.reset(std::string(starter));
  else
    document.rerun(panel.desk.player, *document.setup());
}

}  // namespace

void draw_draft(const PanelContext& panel, Rect area) {
  constexpr std::array<std::string_view, 5> kLanguages{"CUDA", "HIP", "OpenCL", "Metal", "PTX"};
  Desk& desk = panel.desk;
  const std::vector<Diagnostic> errors = desk.document.draft_errors();
  if (!desk.player.state().settled) panel.ui.redraw_in(0.1);
  // A file that has just failed opens at its first error.
  if (std::exchange(panel.state.shown_draft, desk.document.draft_count()) != desk.document.draft_count() &&
      !errors.empty())
    go_to_error(panel, errors.front());
  draw_draft_side(panel, area.cut_right(std::clamp(area.w * 0.32F, 270.F, 460.F), 8), errors);
  area = panel.ui.panel(area).inset(0, 2);
  Rect header = area.cut_top(28, 10);
  if (desk.document.unsaved() && panel.link({"save"}, header, "Save", "Ctrl+S")) desk.save();
  if (int language = static_cast<int>(desk.document.setup()->scene.language);
      desk.document.is_untitled() &&
      panel.ui.tabs("draft.language", header.cut_right(350, 10), kLanguages, language))
    desk.document.choose_language(desk.player, static_cast<Language>(language));
  panel.cropped_text(header, desk.document.name(), {.size = 15, .face = Face::Bold, .verbatim = true});
  draw_draft_editor(panel, area, errors);
}

}  // namespace warpwalk
