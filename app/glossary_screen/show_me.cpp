#include "app/glossary_screen/show_me.h"

#include "core/glossary/glossary.h"

namespace warpwalk {
namespace {

// In pixels. With no part named, it is the whole stage.
std::optional<Rect> find_part(const Ui& ui, const std::string& part) {
  for (const Region& region : ui.canvas.picture().regions)
    if (region.id.name == "stage." + part) return region.bounds;
  for (const Ui::Explained& explained : ui.explained())
    if (const Concept* entry = glossary().find(explained.term);
        entry != nullptr && entry->id == part && explained.id.name.starts_with("stage."))
      return explained.pixels;
  return std::nullopt;
}

// Left of the stage, over the notes, so that it hides nothing of the picture where there is room.
Rect card_beside(Rect stage, Rect window, float width, float height) {
  return {std::max(window.x, stage.x - 12 - width), stage.bottom() - height, width, height};
}

}  // namespace

void draw_pointing(const PanelContext& panel) {
  Ui& ui = panel.ui;
  if (panel.state.pointed_entry().empty() || !panel.state.player().state().settled) return;
  if (ui.input().pressed || !ui.input().keys.empty()) return panel.ask(action::ShowMe{});
  const Concept& entry = *glossary().find(panel.state.pointed_entry());
  const std::optional<Rect> pixels = find_part(ui, entry.show->part);
  if (!pixels) return;
  Canvas& canvas = ui.canvas;
  const auto above = canvas.raised();
  const Rect part = canvas.from_pixels(*pixels).inset(-gap::kHair);
  canvas.outline(part.inset(-gap::kTight), ui.theme.text.faded(0.2F), 13, 5);
  canvas.outline(part, ui.theme.text, corner::kPanel, 2.5F);
  const TextStyle style = verbatim({font::kLead});
  constexpr float kWidth = 330;
  Rect card =
      card_beside(canvas.from_pixels(find_part(ui, "").value_or(*pixels)), canvas.bounds().inset(gap::kUsual),
                  kWidth, canvas.paragraph_height(kWidth - 28, entry.definition, style) + 48);
  canvas.card(card, ui.theme.raised, ui.theme.text, corner::kFloating);
  canvas.region({"spotlight"}, card);
  card = card.inset(gap::kWide, gap::kUsual);
  canvas.text(card.cut_top(tall::kHeading, gap::kTight), entry.name,
              verbatim({font::kLarge, ui.theme.accent, Face::Bold}));
  canvas.paragraph(card, entry.definition, style);
}

}  // namespace warpwalk
