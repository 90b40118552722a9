#include "render/stage/memory/finding_picture.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/exec/location.h"
#include "core/narration/words.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/lanes.h"
#include "render/stage/parts/looks.h"
#include "render/stage/parts/marks.h"

namespace warpwalk {
namespace {

enum class WitnessSide : std::uint8_t { Above, Below };

std::string witness_sentence(const Frame& frame, const Witness& witness) {
  constexpr std::array kVerbs{"reads", "writes", "updates"};  // By AccessKind.
  const int line = frame.loaded->line_of(witness.pc);
  return fmt::format("{} (warp {}, lane {}) {}{}",
                     capitalised(thread_name(frame.plan(), witness.block, witness.warp, witness.lane)),
                     witness.warp, witness.lane,
                     witness.pointer == 0 ? "is" : kVerbs[static_cast<std::size_t>(witness.access)],
                     line == 0 ? "" : fmt::format(" at line {}", line));
}

// A card cut from that side of `area`, with an arrow from the witness's lane to `target`.
void draw_witness(const StageContext& stage, Rect area, const Witness& witness, Color color, WitnessSide side,
                  Rect target) {
  constexpr float kCardHeight = 88, kArrowHead = 10;
  Canvas& canvas = stage.canvas;
  const bool below = side == WitnessSide::Below;
  const Rect card = below ? area.cut_bottom(kCardHeight) : area.cut_top(kCardHeight);
  canvas.card(card, stage.theme.raised, color);
  Rect words = card.inset(gap::kWide, 9);
  const Rect strip = below ? words.cut_top(18, 7) : words.cut_bottom(18, 7);
  const unsigned width = stage.frame.plan().warp_width;
  draw_empty_lanes(canvas, strip, width, stage.theme.well);
  draw_lanes(canvas, strip, width, LaneMask::only(witness.lane), {}, color);
  {
    const auto clip = canvas.cropped(words);
    canvas.text(words.row(0, 2), witness_sentence(stage.frame, witness), {font::kLead, color, Face::Bold});
    canvas.text(words.row(1, 2), source_of(stage.frame, witness.pc), {font::kLead, {}, Face::Mono});
  }
  const Point lane = lane_cell(strip, witness.lane, width).at(0.5F, below ? 0 : 1);
  const Point tip = target.at(0.5F, below ? 1 : 0);
  const float back = below ? kArrowHead : -kArrowHead;
  canvas.curve(Curve::vertical(lane, tip + Point{0, back}), color, 2.5F);
  canvas.polygon({tip, tip + Point{back * 0.6F, back}, tip + Point{-back * 0.6F, back}}, color);
}

// The distance between neighbours: an element, or in an array of arrays an innermost one.
std::int64_t neighbour_stride(const Location& location) {
  const DataType* leaf = location.element.get();
  while (leaf != nullptr && leaf->kind == DataType::Kind::Array && leaf->element) leaf = leaf->element.get();
  return leaf != nullptr && leaf->bytes > 0 ? static_cast<std::int64_t>(leaf->bytes) : 4;
}

// The element at fault between its neighbours, which are hatched outside the array. Returns its cell.
Rect draw_neighbourhood(const StageContext& stage, Rect area, const Location& location) {
  constexpr std::int64_t kCells = 9;
  const Theme& theme = stage.theme;
  const Grid cells{area, kCells, 1, 4};
  for (std::int64_t i = 0; i < kCells; ++i) {
    Location cell = location;
    cell.offset += (i - kCells / 2) * neighbour_stride(location);
    const bool inside = cell.offset >= 0 && static_cast<std::uint64_t>(cell.offset) < cell.bytes;
    const bool culprit = i == kCells / 2;
    const Rect box = cells.cell(i);
    const Color usual = inside ? color_of(theme, location.space) : theme.line;
    const Color color = culprit ? theme.bad : usual;
    if (inside)
      stage.canvas.box(box, theme.tint(color, 0.2F), 5);
    else
      stage.canvas.hatch(box.inset(gap::kHair), theme.line, 9);
    stage.canvas.outline(box, color, 5, culprit ? 2.5F : 1);
    if (!inside && !culprit) continue;
    const std::string text = cell.name.empty() ? "?" : cell.text();
    stage.canvas.text_if_fits(
        box.inset(3, 0), {text, text.substr(std::min(text.size(), cell.name.size()))},
        {font::kSmall, culprit ? theme.bad : theme.text, Face::MonoBold, Align::Centre});
  }
  return cells.cell(kCells / 2);
}

// For a finding that is not about memory. Returns where it lies.
Rect draw_finding_badge(const StageContext& stage, Rect area, std::string_view kind) {
  const TextStyle style{font::kLarge, stage.theme.bad, Face::Bold, Align::Centre};
  const Rect badge = area.with_width(stage.canvas.measure(kind, style) + 48);
  stage.canvas.card(badge, stage.theme.tint(stage.theme.bad, 0.2F), stage.theme.bad, badge.h / 2);
  stage.canvas.text(badge, kind, style);
  return badge;
}

// Cut from the bottom of `area`.
void draw_fix(const StageContext& stage, Rect& area, std::string_view fix) {
  constexpr TextStyle kStyle{font::kLead};
  const float width = area.w - 64;
  const Rect card = area.cut_bottom(stage.canvas.paragraph_height(width, fix, kStyle) + 22, gap::kLoose);
  stage.canvas.box(card, stage.theme.tint(stage.theme.good, 0.12F), corner::kPanel);
  stage.canvas.icon(Icon::Check, {card.x + 22, card.y + 22}, 13, stage.theme.good);
  stage.canvas.paragraph({card.x + 44, card.y + 11, width, 0}, fix, kStyle);
}

}  // namespace

void draw_finding(const StageContext& stage, Rect area, const Finding& finding) {
  const Theme& theme = stage.theme;
  std::string kind = capitalised(finding.kind);
  std::ranges::replace(kind, '_', ' ');
  draw_heading(stage.canvas, area.cut_top(kHeadingHeight, 14), kind,
               finding.count > 1 ? fmt::format("the first of {} like it", with_commas(finding.count)) : "");
  if (!finding.fix.empty()) draw_fix(stage, area, finding.fix);
  if (finding.witnesses.empty()) {
    stage.canvas.paragraph(area, finding.message, {font::kLarge});
    return;
  }
  const Witness& culprit = finding.witnesses.front();
  const bool alone = finding.witnesses.size() == 1;
  const Rect middle = area.with_height(46).moved(0, alone ? 50 : 0);
  const Rect target =
      culprit.pointer == 0
          ? draw_finding_badge(stage, middle, kind)
          : draw_neighbourhood(stage, middle,
                               locate(stage.frame.plan(), stage.frame.device.memory, culprit.pointer));
  // The earlier thread goes on top.
  if (!alone) draw_witness(stage, area, finding.witnesses[1], theme.warning, WitnessSide::Above, target);
  draw_witness(stage, area, culprit, theme.bad, alone ? WitnessSide::Above : WitnessSide::Below, target);
}

}  // namespace warpwalk
