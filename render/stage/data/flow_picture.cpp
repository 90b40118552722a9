// Flow: the arrays in their spaces, and the values that travel between them.
#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/narration/words.h"
#include "render/stage/data/flow_paint.h"
#include "render/stage/data/flow_streams.h"
#include "render/stage/data/flow_working.h"
#include "render/stage/data/pictures.h"

namespace warpwalk {
namespace {

using Role = FlowColumn::Role;

void draw_column_frame(const DataContext& data, const FlowColumn& column) {
  const Theme& theme = data.theme;
  const Color color = column.role == Role::Shared      ? theme.shared
                      : column.role == Role::Registers ? theme.good
                                                       : theme.accent;
  data.canvas.card(column.frame, theme.dark ? theme.well : theme.panel, color.faded(0.75F), 9);
  const Rect title{column.frame.x + 12, column.frame.y + 8, column.frame.w - 20, 22};
  const TextStyle style{font::kLead, color, Face::Bold};
  const auto holds = [&](Space space) {
    return std::ranges::count_if(column.entries, [&](const FlowColumn::Entry& entry) {
      return !entry.holder.is_track && data.arrays[entry.holder.index].space == space;
    });
  };
  if (column.role == Role::Shared)
    data.canvas.text_if_fits(title, {"Shared memory of " + data.block_name(), "Shared memory", "Shared"},
                             style);
  else if (column.role == Role::Registers && holds(Space::Local) > 0)
    data.canvas.text_if_fits(title, {"Each thread's own values", "Each thread's own", "Threads"}, style);
  else if (column.role == Role::Registers)
    data.canvas.text_if_fits(title, {"Registers, one for each thread", "Registers"}, style);
  else if (holds(Space::Global) == 0)
    data.canvas.text_if_fits(title, {holds(Space::Constant) > 0 ? "Constant memory" : "Textures", "Input"},
                             style);
  else
    data.canvas.text_if_fits(title, {"Global memory", "Global"}, style);
}

void draw_track(const DataContext& data, const FlowColumn::Entry& entry) {
  const ArraySheet& sheet = entry.sheet;
  const std::string& name = data.block.tracks[entry.holder.index].name;
  Rect row{std::max(sheet.box.x, std::min(sheet.area.x, sheet.box.right() - 150)),
           sheet.area.y - kSheetTitleHeight, 0, kSheetTitleHeight - 2};
  row.w = sheet.box.right() - row.x;
  row.cut_left(data.canvas.text(row, name.empty() ? "result" : name,
                                {name.empty() ? 15.F : 17.F, data.theme.good,
                                 name.empty() ? Face::Bold : Face::MonoBold, Align::Left, true}),
               9);
  const Dim3 size = data.frame.plan().launch.block;
  data.canvas.text_if_fits(row,
                           {size.z > 1      ? fmt::format("threads with z = {}", sheet.first / sheet.cells)
                            : sheet.is_flat ? counted(size.x, "thread")
                                            : extent_text(size) + " threads"},
                           {font::kBody, data.theme.muted});
  const Touch touch = data.stage.touch("track", entry.holder.index, sheet.area);
  if (const auto thread = sheet.cell_at(touch.pointer); thread && (touch.hovered || touch.clicked)) {
    draw_ring(data.canvas, sheet.rect_of(*thread), data.theme.muted, 1);
    data.stage.surface.tip(touch, {fmt::format("Click to follow {}.", data.thread_name(*thread))});
    if (touch.clicked) data.select_thread(*thread);
  }
}

// The block's share of a result, which it may not have written yet.
void draw_block_outline(const DataContext& data, const ArraySheet& sheet) {
  Bounds share;
  std::uint64_t cells = 0;
  for (const dataflow::Reach::Use& use : data.block.reaches[sheet.id].uses)
    if (use.first_write != kNever && sheet.shows(use.cell)) {
      share.add(sheet, use.cell);
      ++cells;
    }
  const Point size = sheet.cell_size();
  if (share.rect && share.rect->w * share.rect->h < 2.2F * static_cast<float>(cells) * size.x * size.y)
    draw_ring(data.canvas, *share.rect, data.theme.good, 1.5F);
}

// Where the stretch lies in the whole array.
void draw_stretch_bar(const DataContext& data, const ArraySheet& sheet, Color hue) {
  const auto all = static_cast<float>(data.arrays[sheet.id].cells());
  const Rect bar{sheet.area.x + 1, sheet.area.bottom() + 4, sheet.area.w - 2, 4};
  data.canvas.box(bar, data.theme.line, 2);
  data.canvas.box({bar.x + (bar.w - 3) * static_cast<float>(sheet.first) / all, bar.y,
                   3 + (bar.w - 3) * static_cast<float>(sheet.cells) / all, bar.h},
                  hue, 2);
}

// The longest bar stands for the largest number that the array holds at the end, so that bars only grow.
void draw_bars(const DataContext& data, const ArraySheet& sheet, const CellPaint& paint, Color hue) {
  const dataflow::Array& array = data.arrays[sheet.id];
  double most = 0;
  for (std::uint64_t cell = 0; cell < sheet.cells; ++cell) {
    most = std::max(most, paint(cell).number.value_or(0));
    if (array.is_on_device() && data.census != nullptr)
      most = std::max(most,
                      dataflow::number_from(array.scalar_of(cell), array.bits_in(data.census->memory, cell)));
  }
  for (std::uint64_t cell = 0; cell < sheet.cells && most > 0; ++cell) {
    const Rect place = sheet.rect_of(cell);
    const Rect bar =
        Rect{place.right() + 4, place.y, sheet.box.right() - place.right() - 4, place.h}.with_height(place.h *
                                                                                                     0.62F);
    data.canvas.box(bar.part(static_cast<float>(paint(cell).number.value_or(0) / most)), hue.faded(0.55F), 3);
  }
}

void draw_entries(const DataContext& data, const dataflow::Flow& flow, const FlowColumn& column) {
  const std::uint64_t copy = column.role == Role::Output ? 1 : 0;
  for (const FlowColumn::Entry& entry : column.entries) {
    const CellPaint paint = flow_paint(data, flow, entry, column.role);
    const Color hue = copy == 1 ? data.theme.good : flow_hue(data, entry.holder);
    draw_cells(data.canvas, entry.sheet, data.window, paint);
    if (entry.sheet.is_upright) draw_bars(data, entry.sheet, paint, hue);
    if (entry.sheet.is_stretch) draw_stretch_bar(data, entry.sheet, hue);
    if (entry.holder.is_track) {
      draw_track(data, entry);
      continue;
    }
    const Space space = data.arrays[entry.sheet.id].space;
    const bool in_place = column.role == Role::Input && !data.block.reaches[entry.sheet.id].writes.empty();
    const std::string remark = space == Space::Local      ? "of " + data.thread_name(data.subject.thread)
                               : space == Space::Constant ? "constant"
                               : space == Space::Texture  ? "texture"
                               : in_place                 ? "at the start"
                                                          : "";
    draw_sheet_title(data, entry.sheet, hue, remark, copy);
    if (column.role == Role::Output) draw_block_outline(data, entry.sheet);
  }
  Rect room = column.folded_room;
  draw_folded(data, room, column.folded);
}

}  // namespace

ptx::Pc draw_flow_picture(const DataContext& data, Rect area) {
  const dataflow::Flow flow =
      flow_at(data.frame.plan(), data.arrays, data.block, data.subject.thread, data.subject.now);
  const FlowLayout layout = lay_out_flow(data, flow, area);
  if (layout.columns.empty())
    data.canvas.text(area, "This block touches no array.",
                     {font::kLead, data.theme.muted, Face::Regular, Align::Centre});
  for (const FlowColumn& column : layout.columns) draw_column_frame(data, column);
  draw_bands(data, flow, layout);
  for (const FlowColumn& column : layout.columns) draw_entries(data, flow, column);
  draw_moves(data, flow, layout);
  if (flow.working && !layout.columns.empty()) draw_working(data, layout, *flow.working);
  for (const FlowColumn& column : layout.columns)
    for (const FlowColumn::Entry& entry : column.entries)
      if (!entry.holder.is_track) finish_sheet(data, entry.sheet, column.role == Role::Output ? 1 : 0);
  return flow.working ? data.graph.event_of(flow.working->node).pc : ptx::kNoPc;
}

}  // namespace warpwalk
