#include "app/panels/variables_panel.h"

#include <fmt/core.h>

#include "core/narration/words.h"

namespace warpwalk {
namespace {

constexpr float kVariableRow = 19;

LaneMask running_in(const Frame& frame) {
  return frame.statement ? frame.statement->lanes : frame.warp(frame.selection.seat).active;
}

bool is_uniform(const VariableState& variable, LaneMask alive) {
  const bool is_pointer = variable.type->kind == DataType::Kind::Pointer;
  if ((variable.waiting.any() && !is_pointer) || (alive - variable.known).any()) return false;
  for (const unsigned lane : variable.known)
    if (variable.values[lane] != variable.values[variable.known.lowest()]) return false;
  return true;
}

void draw_lane_value(const PanelContext& panel, Rect cell, const VariableState& variable, unsigned lane) {
  constexpr float kLetterWidth = 7.5F;
  const Frame& frame = panel.frame;
  const bool is_active = running_in(frame).has(lane);
  TextStyle style{font::kSmall, is_active ? panel.theme.text : panel.theme.muted, Face::Mono, Align::Right};
  std::string text = "·";
  if (variable.waiting.has(lane)) {
    text = "waiting";
    style.color = panel.theme.warning;
  } else if (variable.known.has(lane)) {
    text = value_text(frame, *variable.type, variable.values[lane],
                      static_cast<unsigned>(cell.w / kLetterWidth));
  }
  panel.canvas.text(cell, text, style);
}

void draw_lane_table(const PanelContext& panel, Rect area, std::span<const VariableState* const> columns) {
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Frame& frame = panel.frame;
  const WarpState& warp = frame.warp(frame.selection.seat);
  const auto cell_of = [&](Rect row, std::size_t column) {
    row.cut_left(36);
    return row.column(column, std::max<std::size_t>(columns.size(), 2), gap::kSnug);
  };
  const Rect heading = area.cut_top(kVariableRow, 1);
  {
    const auto clip = canvas.cropped(heading);
    canvas.text(heading, "lane", {font::kSmall, theme.muted});
    for (std::size_t i = 0; i < columns.size(); ++i)
      canvas.text(cell_of(heading, i), columns[i]->name,
                  {font::kSmall, theme.accent, Face::MonoBold, Align::Right});
  }
  area.h = std::max(1.F, std::floor(area.h / kVariableRow)) * kVariableRow;
  if (frame.selection.lane && frame.selection.lane != panel.memory.shown_lane)
    panel.ui.reveal("variables", area, kVariableRow * static_cast<float>(*frame.selection.lane),
                    kVariableRow);
  panel.memory.shown_lane = frame.selection.lane;
  const Ui::Pane pane =
      panel.ui.scroll("variables", area, kVariableRow * static_cast<float>(warp.present.count()));
  const float offset = std::round(pane.offset / kVariableRow) * kVariableRow;
  for (const unsigned lane : warp.present) {
    const Rect row{area.x, area.y + kVariableRow * static_cast<float>(lane) - offset, area.w, kVariableRow};
    if (!canvas.visible(row)) continue;
    if (panel.ui
            .row({"variables", lane}, row.inset(-gap::kTight, 0), frame.selection.lane == lane,
                 Ui::TabStop::No)
            .clicked) {
      Selection selection = frame.selection;
      selection.lane = selection.lane == lane ? std::nullopt : std::optional(lane);
      panel.select(selection);
    }
    canvas.text(row, std::to_string(lane), {font::kSmall, theme.muted, Face::Mono});
    if (!running_in(frame).has(lane))
      canvas.icon(warp.alive.has(lane) ? Icon::Pause : Icon::Check, {row.x + 26, row.centre().y}, 7,
                  theme.faint);
    for (std::size_t i = 0; i < columns.size(); ++i)
      draw_lane_value(panel, cell_of(row, i), *columns[i], lane);
  }
}

void draw_without_warp(const PanelContext& panel, Rect heading, Rect area) {
  std::string_view text = "The selected place holds no block. Click a warp to see each lane's variables.";
  if (panel.frame.ended()) text = "The run is over. Step back to see each lane's variables.";
  if (panel.frame.now == 0)
    text = "Once a warp starts, each lane's variables show here. Press Space to play, or → to step.";
  const auto clip = panel.canvas.cropped(area);
  panel.canvas.text(heading, "Variables", {font::kBody, {}, Face::Bold});
  panel.canvas.paragraph(area, text, {font::kBody, panel.theme.muted});
}

// Takes its room from the top of `area`.
void draw_uniform_variables(const PanelContext& panel, Rect& area) {
  const Frame& frame = panel.frame;
  std::string text;
  for (const VariableState& variable : frame.variables)
    if (variable.type->kind == DataType::Kind::Scalar &&
        is_uniform(variable, frame.warp(frame.selection.seat).alive))
      text += fmt::format("{}{}\u00a0=\u00a0{}", text.empty() ? "" : "  ", variable.name,
                          value_text(frame, *variable.type, variable.values[variable.known.lowest()]));
  if (text.empty()) return;
  const TextStyle style{font::kSmall, panel.theme.muted, Face::Mono};
  const Rect place =
      area.cut_top(std::min(panel.canvas.paragraph_height(area.w, text, style), 35.F), gap::kHair);
  panel.ui.scrolling("uniform", place, [&](Rect room) { return panel.canvas.paragraph(room, text, style); });
  panel.ui.explain({"uniform"}, place, {"These are the same in every lane."});
}

}  // namespace

void draw_variables(const PanelContext& panel, Rect area) {
  const Frame& frame = panel.frame;
  const Seat seat = frame.selection.seat;
  Rect heading = area.cut_top(tall::kHeading, gap::kHair);
  if (!frame.block) return draw_without_warp(panel, heading, area);
  VariableState index{"threadIdx.x", scalar_type(Scalar::U32), frame.warp(seat).present};
  for (const unsigned lane : index.known)
    index.values[lane] = frame.plan().thread_positions[seat.warp * frame.plan().warp_width + lane].x;
  std::vector<const VariableState*> varying;
  for (const VariableState& variable : frame.variables)
    if (!is_uniform(variable, frame.warp(seat).alive)) varying.push_back(&variable);
  if (varying.size() < 2) varying.insert(varying.begin(), &index);
  // The latest variables are the likeliest to matter, so the first page holds those.
  const auto each = static_cast<std::size_t>(std::max(2.F, (area.w - 36) / 60));
  const std::size_t pages = divide_up(varying.size(), each);
  std::size_t& page = panel.memory.variable_page;
  if (pages > 1 && panel.link({"variables.more"}, heading, "More", "The other variables")) ++page;
  page %= pages;
  const std::size_t end = varying.size() - page * each;
  const std::string warp = fmt::format("Warp {}", seat.warp);
  panel.canvas.text_if_fits(heading,
                            {fmt::format("Block {} · {}", frame.block->number, warp),
                             fmt::format("B{} · {}", frame.block->number, warp), warp},
                            {font::kBody, {}, Face::Bold});
  draw_uniform_variables(panel, area);
  draw_lane_table(panel, area, std::span(varying).first(end).last(std::min(end, each)));
}

}  // namespace warpwalk
