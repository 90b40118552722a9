#include "render/stage/data/flow_layout.h"

#include <cmath>

#include "render/stage/data/finding_marks.h"

namespace warpwalk {
namespace {

using dataflow::ArrayId;
using dataflow::Holder;
using Role = FlowColumn::Role;

bool belongs(const DataContext& data, ArrayId id, Role role) {
  const dataflow::Reach& reach = data.block.reaches[id];
  const dataflow::Array& array = data.arrays[id];
  if (role == Role::Input) return array.is_on_device() && reach.has_plain_reads;
  if (role == Role::Output) return array.is_on_device() && !reach.writes.empty();
  return array.space == (role == Role::Shared ? Space::Shared : Space::Local) && !reach.uses.empty();
}

ArraySheet track_sheet(const DataContext& data) {
  const Dim3 size = data.frame.plan().launch.block;
  ArraySheet sheet;
  sheet.cells = std::uint64_t{size.x} * size.y;
  sheet.first =
      data.subject.thread / sheet.cells * sheet.cells;  // Of a block of three dimensions, one layer.
  sheet.is_flat = size.y == 1;
  sheet.columns = sheet.row_length = size.x;
  sheet.rows = size.y;
  return sheet;
}

// A short array that gathers values, by atomics or where the data says, stands upright, so that each line to
// it can be told apart. Of a long one the block's own stretch is shown, unless the selection or a finding
// lies elsewhere.
ArraySheet flow_sheet(const DataContext& data, ArrayId id) {
  constexpr std::uint64_t kMostUpright = 32, kLong = 96, kRound = 8;
  ArraySheet sheet = sheet_for(data, id);
  const dataflow::Reach& reach = data.block.reaches[id];
  if (!sheet.is_flat) return sheet;
  const bool gathers = reach.is_scattered || (reach.reads > 0 && !reach.has_plain_reads);
  sheet.is_upright =
      gathers && !reach.writes.empty() && sheet.cells > 1 && sheet.cells <= kMostUpright && sheet.parts == 1;
  if (!data.arrays[id].is_on_device() || reach.is_scattered || sheet.cells <= kLong) return sheet;
  std::uint64_t first = reach.uses.front().cell, last = reach.uses.back().cell;
  const auto take_in = [&](std::uint64_t cell) {
    first = std::min(first, cell);
    last = std::max(last, cell);
  };
  if (data.lineage)
    for (const dataflow::Spot spot : data.lineage->cells)
      if (spot.array == id) take_in(spot.cell);
  for (const FindingMark& mark : finding_marks(data, id)) take_in(std::max<std::int64_t>(mark.cell, 0));
  const std::uint64_t unit = kRound * sheet.parts, end = std::min(sheet.cells, round_up(last + 1, unit));
  first = first / unit * unit;
  if (first >= end || 2 * (end - first) > sheet.cells) return sheet;
  sheet.first = first;
  sheet.cells = end - first;
  sheet.is_stretch = true;
  return sheet;
}

FlowColumn fill_column(const DataContext& data, const dataflow::Flow& flow, Role role, std::size_t most) {
  // What the present phase moves comes first, and is the last to be folded.
  const auto idleness = [&](Holder holder) {
    Cycle latest = 0;
    for (const dataflow::Stream& stream : flow.streams)
      if (stream.from == holder || stream.to == holder)
        latest = std::max<Cycle>(latest, stream.first < data.subject.now ? stream.first + 2 : 1);
    return kNever - latest;
  };
  FlowColumn column{role};
  std::vector<ArrayId> arrays;
  for (ArrayId id = 0; id < data.arrays.size(); ++id)
    if (belongs(data, id, role)) arrays.push_back(id);
  if (role == Role::Registers)
    for (std::size_t track = 0; track < data.block.tracks.size(); ++track)
      column.entries.push_back({{true, static_cast<std::uint16_t>(track)}, track_sheet(data)});
  if (role == Role::Registers && column.entries.size() + arrays.size() > most && !arrays.empty())
    column.entries.resize(std::min<std::size_t>(column.entries.size(), 1));
  most -= std::min(most - 1, column.entries.size());
  if (arrays.size() > most)
    std::ranges::stable_sort(arrays, {}, [&](ArrayId id) { return idleness({false, id}); });
  column.folded = fold_arrays(data, arrays, most);
  std::vector<FlowColumn::Entry> of_arrays;
  for (const ArrayId id : arrays) of_arrays.push_back({{false, id}, flow_sheet(data, id)});
  column.entries.insert(column.entries.begin(), of_arrays.begin(), of_arrays.end());
  return column;
}

// A column with only a few cells gives room to the others.
float weight_of(const FlowColumn& column) {
  float across = 1;
  for (const FlowColumn::Entry& entry : column.entries)
    across = std::max(across, entry.sheet.is_flat ? std::sqrt(static_cast<float>(entry.sheet.cells))
                                                  : static_cast<float>(entry.sheet.columns));
  return std::clamp(0.55F + 0.12F * std::log2(across), column.role == Role::Registers ? 0.95F : 0.75F, 1.1F);
}

void place_entries(const DataContext& data, FlowColumn& column, Rect inside) {
  constexpr float kGap = 14, kLeast = kSheetTitleHeight + 28;  // Only what a sheet wants beyond that is cut.
  float wanted = 0;
  for (const FlowColumn::Entry& entry : column.entries)
    wanted += height_wanted(entry.sheet, inside.w) - kLeast;
  const auto count = static_cast<float>(column.entries.size());
  const float room = inside.h - kGap * (count - 1) - kLeast * count,
              share = std::clamp(room / wanted, 0.F, 1.F);
  const float spare = (room - wanted * share) / (count + 1);
  inside.cut_top(spare);
  for (FlowColumn::Entry& entry : column.entries)
    place_sheet(
        data, entry.sheet,
        inside.cut_top(kLeast + (height_wanted(entry.sheet, inside.w) - kLeast) * share, kGap + spare));
}

}  // namespace

const ArraySheet* FlowLayout::sheet_of(Holder holder, bool as_target) const {
  const ArraySheet* found = nullptr;
  for (const FlowColumn& column : columns)
    for (const FlowColumn::Entry& entry : column.entries)
      if (entry.holder == holder && (found == nullptr || as_target)) found = &entry.sheet;
  return found;
}

FlowLayout lay_out_flow(const DataContext& data, const dataflow::Flow& flow, Rect area) {
  constexpr float kWorkingHeight = 56, kHeightOfASheet = 125, kWidestColumn = 400;
  FlowLayout layout;
  const auto most = static_cast<std::size_t>(std::clamp(area.h / kHeightOfASheet, 2.F, 4.F));
  float weights = 0;
  for (const Role role : {Role::Input, Role::Shared, Role::Registers, Role::Output})
    if (FlowColumn column = fill_column(data, flow, role, role == Role::Registers ? most - 1 : most);
        !column.entries.empty()) {
      weights += weight_of(column);
      layout.columns.push_back(std::move(column));
    }
  if (layout.columns.empty()) return layout;
  const auto gaps = static_cast<float>(layout.columns.size() - 1);
  const float gap = std::clamp(area.w * (gaps > 2 ? 0.04F : 0.075F), 20.F, 100.F);
  const float unit = std::min(kWidestColumn, (area.w - gap * gaps) / weights);
  // The statement stands below the registers if it fits there, and else below the whole picture.
  const auto registers = std::ranges::find(layout.columns, Role::Registers, &FlowColumn::role);
  const bool among_registers = registers != layout.columns.end() && unit * weight_of(*registers) > 205;
  if (!among_registers) layout.working = data.zoomed(area.cut_bottom(30, gap::kTight));
  const float spread = gaps == 0 ? 0 : std::min(2.5F * gap, (area.w - unit * weights) / gaps);
  area = area.with_width(unit * weights + spread * gaps);
  for (FlowColumn& column : layout.columns) {
    const Rect frame = area.cut_left(unit * weight_of(column), spread);
    column.frame = data.zoomed(frame);
    Rect inside = frame.inset(std::min(14.F, frame.w * 0.05F), 10);
    inside.cut_top(26);
    if (among_registers && column.role == Role::Registers)
      layout.working = data.zoomed(inside.cut_bottom(kWorkingHeight, gap::kUsual));
    column.folded_room = inside;
    if (!column.folded.empty()) inside.cut_bottom(tall::kControl);
    place_entries(data, column, inside);
  }
  return layout;
}

}  // namespace warpwalk
