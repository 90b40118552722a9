#include "app/explore/show_me.h"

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

StepUnit step_unit_of(const Sighting& sighting) {
  if (sighting.step == "line") return StepUnit::Line;
  return sighting.step == "barrier" ? StepUnit::Barrier : StepUnit::Access;
}

// Left of the stage, over the notes, so that it hides nothing of the picture where there is room.
Rect card_beside(Rect stage, Rect window, float width, float height) {
  return {std::max(window.x, stage.x - 12 - width), stage.bottom() - height, width, height};
}

}  // namespace

void show_me(Desk& desk, const Concept& entry) {
  desk.after_asking([&desk, &entry] {
    const Sighting& show = *entry.show;
    desk.screen.clear();
    desk.open(command::Open{.file = show.example, .preset = show.preset});
    for (std::uint32_t step = 0; step < show.steps; ++step)
      desk.send(command::Step{Direction::Forward, step_unit_of(show)});
    desk.stage.jump_to(static_cast<View>(std::ranges::find(kViewKeys, show.view) - kViewKeys.begin()));
    desk.spotlight = entry.id;
  });
}

void draw_spotlight(Ui& ui, Desk& desk) {
  if (desk.spotlight.empty() || !desk.player.state().settled) return;
  if (ui.input().pressed || !ui.input().keys.empty()) return desk.spotlight.clear();
  const Concept& entry = *glossary().find(desk.spotlight);
  const std::optional<Rect> pixels = find_part(ui, entry.show->part);
  if (!pixels) return;
  Canvas& canvas = ui.canvas;
  const auto above = canvas.raised();
  const Rect part = canvas.from_pixels(*pixels).inset(-3);
  canvas.outline(part.inset(-5), ui.theme.text.faded(0.2F), 13, 5);
  canvas.outline(part, ui.theme.text, 8, 2.5F);
  const TextStyle style = verbatim({14});
  constexpr float kWidth = 330;
  Rect card = card_beside(canvas.from_pixels(find_part(ui, "").value_or(*pixels)), canvas.bounds().inset(8),
                          kWidth, canvas.paragraph_height(kWidth - 28, entry.definition, style) + 48);
  canvas.card(card, ui.theme.raised, ui.theme.text, 10);
  canvas.region({"spotlight"}, card);
  card = card.inset(14, 10);
  canvas.text(card.cut_top(22, 4), entry.name, verbatim({16, ui.theme.accent, Face::Bold}));
  canvas.paragraph(card, entry.definition, style);
}

}  // namespace warpwalk
