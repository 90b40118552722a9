#include "app/workbench/tip_card.h"

#include "core/glossary/glossary.h"

namespace warpwalk {

void draw_tip(Ui& ui, const Tip& tip) {
  Canvas& canvas = ui.canvas;
  const Concept* entry = tip.term.empty() ? nullptr : glossary().find(tip.term);
  if (entry == nullptr && tip.text.empty()) return;
  const float width = entry != nullptr ? 340 : std::min(340.F, canvas.measure(tip.text, {13}) + 2);
  const auto lay_out = [&](Rect room) {
    const float top = room.y;
    if (!tip.text.empty()) room.cut_top(canvas.paragraph(room, tip.text, {13}), entry != nullptr ? 8 : 0);
    if (entry == nullptr) return room.y - top;
    canvas.text(room.cut_top(22, 2), entry->name,
                {.size = 15, .color = ui.theme.accent, .face = Face::Bold, .verbatim = true});
    room.cut_top(
        canvas.paragraph(room, entry->definition, {.size = 12.5F, .color = ui.theme.muted, .verbatim = true}),
        6);
    for (const TermColumn& column : term_columns()) {
      if (column.key == "vulkan") continue;
      Rect row = room;
      canvas.text(row.cut_left(98, 6).cut_top(18), column.heading,
                  {.size = 12, .color = ui.theme.muted, .verbatim = true});
      room.cut_top(canvas.paragraph(row, entry->*column.text, {.size = 12.5F, .verbatim = true}), 1);
    }
    return room.y - top;
  };
  float height = 0;
  {
    const auto unseen = canvas.hidden();
    height = lay_out({0, 0, width, 0});
  }
  const auto above = canvas.raised();
  lay_out(ui.floating_card(width + 24, height + 16).inset(12, 8));
}

}  // namespace warpwalk
