#include "app/panels/cell_selection.h"

#include <fmt/core.h>

#include "core/narration/words.h"

namespace warpwalk {

void select_cell(const PanelContext& panel, const BufferData& data, std::uint64_t index) {
  Selection selection = panel.frame.selection;
  const Cell cell = data.cell_of(panel.frame, index);
  selection.cell = selection.cell == cell ? std::nullopt : std::optional(cell);
  panel.select(selection);
}

std::string cell_sentence(const Frame& frame, const BufferData& data, std::uint64_t index) {
  const std::string name = cell_name(*frame.loaded, data.cell_of(frame, index));
  if (data.space == Space::Shared && !frame.block) return name + ": no block";
  return fmt::format("{} = {}", name, data.text(frame, index, 12));
}

void draw_cell_marks(const PanelContext& panel, const BufferData& data,
                     const std::function<Rect(std::uint64_t)>& place_of, AccessMark mark) {
  const Frame& frame = panel.frame;
  const Theme& theme = panel.theme;
  if (frame.access && !frame.ended() && frame.access->accesses.front().space != Space::Local) {
    const Access& access = frame.access->accesses.front();
    for (const unsigned lane : access.footprint.active) {
      const auto index = data.index_at(access.space, access.footprint.address[lane]);
      if (!index) continue;
      if (mark == AccessMark::Filled)
        panel.canvas.box(place_of(*index), mix(theme.text, theme.accent, theme.dark ? 0.F : 0.7F), 1.2F);
      else
        panel.canvas.outline(place_of(*index), theme.good, 2);
    }
  }
  for (const Cell& cell : frame.stops.cells)
    if (const auto index = data.index_at(cell.space, cell.address))
      panel.canvas.outline(place_of(*index).inset(-gap::kHair), theme.bad, corner::kCard, 2);
  if (const auto& cell = frame.selection.cell)
    if (const auto index = data.index_at(cell->space, cell->address))
      panel.canvas.outline(place_of(*index).inset(-gap::kHair), theme.text, 2, 1.6F);
}

void draw_selected_cell(const PanelContext& panel, Rect& area, const std::string& name) {
  const auto cell = panel.frame.selection.cell;
  for (const BufferData& data : panel.memory.buffers) {
    const auto index = cell ? data.index_at(cell->space, cell->address) : std::nullopt;
    if (!index) continue;
    const bool one_row = area.w > 500;
    Rect card = area.cut_bottom(one_row ? 32 : 52, gap::kSnug);
    panel.canvas.box(card, panel.theme.raised, corner::kCard);
    card = card.inset(gap::kUsual, gap::kTight);
    const auto clip = panel.canvas.cropped(card.inset(-gap::kUsual, 0));
    panel.canvas.text(one_row ? card : card.cut_top(tall::kHeading), cell_sentence(panel.frame, data, *index),
                      {font::kBody, {}, Face::MonoBold});
    const bool watched = std::ranges::find(panel.frame.stops.cells, *cell) != panel.frame.stops.cells.end();
    if (panel.link({name + ".watch"}, card, watched ? "Unwatch" : "Watch",
                   "Stop playing whenever it is written (Shift+B)"))
      panel.ask(toggle_watchpoint(panel.frame, *cell));
    if (panel.link({name + ".writer"}, card, "Who wrote it?", "Go to its last write (U)")) {
      panel.ask(command::GoToLastWrite{*cell});
      panel.ask(action::ShowDialog{});
    }
    return;
  }
}

}  // namespace warpwalk
