#include "app/glossary_screen/hardware_levels.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/glossary/hardware_levels.h"

namespace warpwalk {
namespace {

constexpr float kNameRow = 21, kNameMargin = 84;

// Indexes what `hardware_levels` returns.
enum RungLevel : std::uint8_t { kLaneRung, kUnitRung, kMultiprocessorRung, kCardRung };

Color rung_color(const Theme& theme, std::size_t level) {
  const Color colors[] = {theme.good, theme.series[4], theme.accent, theme.muted};
  return colors[level];
}

Grid rung_parts(Rect area, std::size_t level, std::size_t parts) {
  constexpr std::size_t kLanesAcross = 16;
  if (level == kUnitRung)
    return {area, std::min(parts, kLanesAcross), lines_for(parts, kLanesAcross), parts > 64 ? 0.5F : 2.F};
  if (level == kMultiprocessorRung) return {area, 1, parts, parts > 4 ? 2.F : 4.F};
  return Grid::fitting(area, parts, 1.2F, parts > 48 ? 1.5F : 4.F);
}

// The first part is bright: it is the one that the rung before shows enlarged. Returns where it lies.
Rect draw_rung_picture(Canvas& canvas, Rect area, const std::array<HardwareLevel, 4>& rungs,
                       std::size_t level) {
  const Theme& theme = canvas.theme();
  const Color color = rung_color(theme, level);
  if (level == kLaneRung) {
    canvas.box(area, color, corner::kCard);
    return area;
  }
  canvas.card(area, theme.tint(color, 0.1F), color, corner::kCard);
  const Grid grid = rung_parts(area.inset(gap::kSnug), level, rungs[level].parts);
  // A multiprocessor's units are dimmer, and show their lanes.
  const std::size_t lanes = level == kMultiprocessorRung ? std::min(rungs[kUnitRung].parts, 48U) : 0;
  for (std::size_t part = 0; part < rungs[level].parts; ++part) {
    const Rect cell = grid.cell(part);
    const float strength = part == 0 ? 1 : 0.42F;
    canvas.box(cell, rung_color(theme, level - 1).faded(lanes > 0 ? strength * 0.5F : strength),
               std::min(3.F, cell.w / 4));
    for (std::size_t lane = 0; lane < lanes; ++lane)
      canvas.box(cell.inset(gap::kTight, cell.h / 5).column(lane, lanes, 1.2F), theme.good.faded(strength),
                 1);
  }
  return grid.cell(0);
}

Rect rung_picture_area(Rect room, std::size_t level) {
  constexpr std::array kShareOfHeight{0.58F, 0.86F, 1.F};  // From the unit up.
  if (level == kLaneRung) return Rect::around(room.centre(), 22, std::min(room.h, 36.F));
  return Rect::around(room.centre(), std::min(room.w - 44, 190.F),
                      room.h * kShareOfHeight[level - kUnitRung]);
}

std::string rung_count(const HardwareLevel& rung, std::size_t level) {
  if (level == kCardRung) return counted(rung.parts, "multiprocessor");
  const std::string in_all = with_commas(rung.on_card) + " on the card";
  return level == kLaneRung
             ? in_all
             : fmt::format("{}, {}", counted(rung.parts, level == kUnitRung ? "lane" : "unit"), in_all);
}

void draw_name_rows(Canvas& canvas, Rect area, const std::array<HardwareLevel, 4>& rungs,
                    Vocabulary vocabulary) {
  const Theme& theme = canvas.theme();
  for (std::size_t index = 0; index <= kVocabularies.size(); ++index) {
    Rect row = area.cut_top(kNameRow);
    const bool cpu = index == kVocabularies.size();
    const std::string_view heading = cpu ? "On a CPU" : vocabulary_name(kVocabularies[index]);
    const bool in_use = heading == vocabulary_name(vocabulary);
    if (in_use) canvas.box(row, theme.accent.faded(0.12F), corner::kCard);
    canvas.text(row.cut_left(kNameMargin).inset(gap::kUsual, 0), heading,
                {font::kBody, in_use ? theme.accent : theme.muted});
    for (std::size_t level = 0; level < rungs.size(); ++level) {
      const std::string_view name = cpu ? rungs[level].cpu : rungs[level].names[index];
      const bool missing = name.starts_with("no");
      canvas.text(row.column(level, rungs.size()).inset(gap::kHair, 0), name,
                  verbatim({font::kBody, missing ? theme.faint : theme.text, Face::Regular, Align::Centre}));
    }
  }
}

}  // namespace

const Concept* draw_hardware_levels(Ui& ui, Rect area, const Preset& preset, Vocabulary vocabulary,
                                    const Concept* chosen) {
  Canvas& canvas = ui.canvas;
  Rect inside = ui.panel(area, "From one lane to the " + preset.name);
  const std::array<HardwareLevel, 4> rungs = hardware_levels(preset);
  draw_name_rows(canvas, inside.cut_bottom((kVocabularies.size() + 1) * kNameRow + 2, gap::kSnug), rungs,
                 vocabulary);
  inside.cut_left(kNameMargin);
  const Concept* clicked = nullptr;
  Rect previous;
  for (std::size_t level = 0; level < rungs.size(); ++level) {
    const HardwareLevel& rung = rungs[level];
    Rect room = inside.column(level, rungs.size());
    const Touch touch = ui.pad({"level", level}, room, {}, ui.theme.text.faded(0.04F), corner::kPanel);
    if (touch.clicked) clicked = rung.entry;

    canvas.text(room.cut_bottom(18), rung_count(rung, level),
                verbatim({font::kBody, ui.theme.muted, Face::Regular, Align::Centre}));
    canvas.text(room.cut_bottom(21, gap::kTight), rung.entry->name,
                verbatim({font::kLead, rung.entry == chosen ? ui.theme.accent : ui.theme.text, Face::Bold,
                          Align::Centre}));
    const Rect picture = rung_picture_area(room, level);
    const Rect first_part = draw_rung_picture(canvas, picture, rungs, level);
    if (level != kLaneRung)
      for (const float down : {0.F, 1.F})
        canvas.line(previous.at(1, down), first_part.at(0, down),
                    rung_color(ui.theme, level - 1).faded(0.45F));
    previous = picture.inset(0, gap::kHair);
  }
  return clicked;
}

}  // namespace warpwalk
