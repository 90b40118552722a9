#include "app/main_window/tip_card.h"

#include "core/glossary/glossary.h"

namespace warpwalk {

namespace {

void draw_table_tip(Ui& ui, const Tip& tip) {
  constexpr float kRow = 18, kGap = 12;
  const TextStyle style = verbatim({font::kBody, {}, Face::Mono, Align::Right});
  float label = 0, cell = 0;
  std::size_t cells = 0;
  for (const std::vector<std::string>& row : tip.table) {
    label = std::max(label, ui.canvas.measure(row.front(), style));
    for (const std::string& text : std::span(row).subspan(1))
      cell = std::max(cell, ui.canvas.measure(text, style) + kGap);
    cells = std::max(cells, row.size() - 1);
  }
  const float width =
      std::max(label + cell * static_cast<float>(cells), ui.canvas.measure(tip.text, {font::kBody}) + 2);
  const auto above = ui.canvas.floating();
  Rect room = ui.floating_card(width + 24, kRow * static_cast<float>(tip.table.size() + 1) + 20)
                  .inset(gap::kWide, gap::kUsual);
  ui.canvas.text(room.cut_top(kRow, gap::kTight), tip.text, {font::kBody});
  for (const std::vector<std::string>& row : tip.table) {
    Rect line = room.cut_top(kRow);
    ui.canvas.text(line.cut_left(label), row.front(),
                   verbatim({font::kBody, ui.theme.muted, Face::Mono, Align::Right}));
    for (const std::string& text : std::span(row).subspan(1))
      ui.canvas.text(line.cut_left(cell), text, style);
  }
}

}  // namespace

void draw_tip(Ui& ui, const Tip& tip) {
  if (!tip.table.empty()) return draw_table_tip(ui, tip);
  Canvas& canvas = ui.canvas;
  const Concept* entry = tip.term.empty() ? nullptr : glossary().find(tip.term);
  if (entry == nullptr && tip.text.empty()) return;
  const float width = entry != nullptr ? 340 : std::min(340.F, canvas.measure(tip.text, {font::kBody}) + 2);
  const auto lay_out = [&](Rect room) {
    const float top = room.y;
    if (!tip.text.empty())
      room.cut_top(canvas.paragraph(room, tip.text, {font::kBody}), entry != nullptr ? 8 : 0);
    if (entry == nullptr) return room.y - top;
    canvas.text(room.cut_top(tall::kHeading, gap::kHair), entry->name,
                {.size = font::kLead, .color = ui.theme.accent, .face = Face::Bold, .verbatim = true});
    room.cut_top(canvas.paragraph(room, entry->definition,
                                  {.size = font::kSmall, .color = ui.theme.muted, .verbatim = true}),
                 gap::kSnug);
    for (const TermColumn& column : term_columns()) {
      if (column.key == "vulkan") continue;
      Rect row = room;
      canvas.text(row.cut_left(98, gap::kSnug).cut_top(18), column.heading,
                  {.size = font::kSmall, .color = ui.theme.muted, .verbatim = true});
      room.cut_top(canvas.paragraph(row, entry->*column.text, {.size = font::kSmall, .verbatim = true}), 1);
    }
    return room.y - top;
  };
  float height = 0;
  {
    const auto unseen = canvas.hidden();
    height = lay_out({0, 0, width, 0});
  }
  const auto above = canvas.floating();
  lay_out(ui.floating_card(width + 24, height + 16).inset(gap::kWide, gap::kUsual));
}

}  // namespace warpwalk
