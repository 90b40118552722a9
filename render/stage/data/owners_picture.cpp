// Owners: who writes each element, what the chosen block and thread read, and how the thread finds its place.
#include <fmt/core.h>

#include <map>

#include "core/base/phrases.h"
#include "core/dataflow/index_arithmetic.h"
#include "core/exec/location.h"
#include "render/stage/data/owners_layout.h"
#include "render/stage/data/owners_wires.h"
#include "render/stage/data/pictures.h"

namespace warpwalk {
namespace {

using dataflow::ArrayId;
using dataflow::NodeId;
using dataflow::Written;

// Neighbours in either direction never share a colour, and yellow is kept for the chosen one.
Color owner_color(const DataContext& data, const Written& written) {
  constexpr std::uint32_t kColors = 5;
  const Launch& launch = data.frame.plan().launch;
  const OwnerGrain grain = data.look.grain;
  const std::uint32_t warp = written.thread / data.graph.warp_width;
  const Dim3 at = grain == OwnerGrain::Block    ? launch.grid.position_of(written.block)
                  : grain == OwnerGrain::Thread ? launch.block.position_of(written.thread)
                                                : Dim3{warp, 0, 0};
  const bool in_block = written.block == data.graph.block;
  if (written.by_several_blocks) return mix(data.theme.raised, data.theme.muted, 0.4F);
  if (in_block && (grain == OwnerGrain::Block ||
                   (grain == OwnerGrain::Warp && warp == data.subject.thread / data.graph.warp_width)))
    return mix(data.theme.raised, highlight_of(data.theme), 0.88F);
  return mix(data.theme.raised, data.theme.series[(at.x + 2 * at.y + 3 * at.z) % kColors],
             grain == OwnerGrain::Block ? 0.42F
             : in_block                 ? 0.8F
                                        : 0.28F);
}

CellPaint owners_paint(const DataContext& data, const OwnersSheet& sheet,
                       const dataflow::Reach* same_places) {
  return [&data, &sheet, same_places](std::uint64_t cell) -> Paint {
    const Theme& theme = data.theme;
    const dataflow::Array& array = data.arrays[sheet.id];
    const dataflow::Spot spot{sheet.id, static_cast<std::uint32_t>(cell)};
    const DeviceMemory& memory = sheet.is_output ? data.frame.device.memory : data.frame.loaded->memory;
    const bool is_chosen = data.lineage ? data.lineage->has(spot) : sheet.threads_cells.contains(cell);
    // The colours are the picture, so a large array keeps its other numbers for a closer look.
    constexpr std::uint64_t kFewCells = 64;
    std::optional<double> number;
    if ((is_chosen || sheet.cells <= kFewCells || data.zoom > 1.2F) &&
        (!sheet.is_output || data.is_written(spot)))
      number = dataflow::number_from(array.scalar_of(cell), array.bits_in(memory, cell));
    if (is_chosen) return {mix(theme.raised, theme.text, 0.9F), number};
    if (sheet.is_output) {
      const Written* written = data.census->arrays[sheet.id].write_of(cell);
      return {written != nullptr ? owner_color(data, *written) : theme.raised, number};
    }
    const dataflow::Reach::Use* use = data.block.reaches[sheet.id].use_of(cell);
    if (use == nullptr || use->reads == 0) return {theme.raised, number, true};
    const dataflow::Reach::Use* own = same_places != nullptr ? same_places->use_of(cell) : use;
    const bool is_halo = same_places != nullptr && (own == nullptr || own->first_write == kNever);
    return {mix(theme.raised, highlight_of(theme), is_halo ? 0.24F : 0.5F), number};
  };
}

// The output's reach, if the block reads all the places in this input that it writes there, and a border.
const dataflow::Reach* halo_around(const DataContext& data, const OwnersSheet& input,
                                   const OwnersSheet& output) {
  const dataflow::Reach &read = data.block.reaches[input.id], &written = data.block.reaches[output.id];
  if (input.is_output || !output.is_output || input.cells != output.cells ||
      read.cells_read <= written.cells_written)
    return nullptr;
  const auto is_read = [&](const dataflow::Reach::Use& use) {
    return use.first_write == kNever || read.use_of(use.cell) != nullptr;
  };
  // A border grows the tile both ways, or else is thin. Whole rows or columns are none.
  Bounds own, all;
  for (const dataflow::Reach::Use& use : read.uses) all.add(input, use.cell);
  for (const dataflow::Reach::Use& use : written.uses) own.add(input, use.cell);
  const Point pitch = input.pitch();
  const auto grows = [](float outer, float inner, float cell) { return outer > inner + cell / 2; };
  const bool is_border =
      own.rect && all.rect && read.cells_read < 4 * written.cells_written &&
      (input.is_flat ||
       (grows(all.rect->w, own.rect->w, pitch.x) && grows(all.rect->h, own.rect->h, pitch.y)) ||
       2 * read.cells_read < 3 * written.cells_written);
  return is_border && std::ranges::all_of(written.uses, is_read) ? &written : nullptr;
}

void draw_idle_threads(const DataContext& data, const OwnersSheet& sheet) {
  constexpr float kLeastPitch = 6;
  if (sheet.thread_columns == 0) return;
  const Point pitch = sheet.pitch();
  if (pitch.x < kLeastPitch) return data.canvas.outline(sheet.area, data.theme.line, 0, 1);
  const Rect seen = sheet.area.within(data.window);
  const auto index = [](float distance, float step) {
    return static_cast<std::uint64_t>(std::max(0.F, distance / step));
  };
  for (auto row = index(seen.y - sheet.area.y, pitch.y);
       row < std::min(sheet.rows, index(seen.bottom() - sheet.area.y, pitch.y) + 1); ++row)
    for (auto column = index(seen.x - sheet.area.x, pitch.x);
         column < std::min(sheet.columns, index(seen.right() - sheet.area.x, pitch.x) + 1); ++column) {
      const bool has_thread = sheet.is_flat ? row * sheet.columns + column < sheet.thread_columns
                                            : column < sheet.thread_columns && row < sheet.thread_rows;
      const auto cell = sheet.cell_in(column, row);
      if (!has_thread || (cell && data.census->arrays[sheet.id].write_of(*cell) != nullptr)) continue;
      const Rect place = cell_face(data.canvas, sheet.place(column, row));
      data.canvas.outline(place, data.theme.line, 3, 1);
      data.canvas.icon(Icon::Cross, place.centre(), std::clamp(place.h * 0.26F, 4.F, 9.F), data.theme.faint);
    }
}

// Where a block's elements lie together, its name goes in their corner.
void draw_block_names(const DataContext& data, const OwnersSheet& sheet) {
  constexpr std::uint64_t kMostCells = 20'000, kFewCells = 64;
  const Dim3 grid = data.frame.plan().launch.grid;
  if (!sheet.is_output || data.look.grain != OwnerGrain::Block || sheet.cells > kMostCells ||
      sheet.cells <= kFewCells || data.zoom > 1 || grid.volume() == 1)
    return;
  std::map<std::uint32_t, std::pair<Bounds, float>> shares;
  for (std::uint64_t cell = sheet.first; sheet.shows(cell); ++cell)
    if (const Written* written = data.census->arrays[sheet.id].write_of(cell);
        written && !written->by_several_blocks) {
      shares[written->block].first.add(sheet, cell);
      shares[written->block].second += sheet.cell_size().x * sheet.cell_size().y;
    }
  const TextStyle style{font::kFine, data.theme.text, Face::Regular, Align::Centre};
  for (const auto& [block, share] : shares) {
    const Rect whole = *share.first.rect;
    const std::string name = (whole.w > 90 ? "block " : "") + position_text(grid, block);
    const Rect tag{whole.x + 1, whole.y + 1, data.canvas.measure(name, style) + 8,
                   std::min(16.F, whole.h - 1.5F)};
    const auto is_covered = [&](std::uint64_t cell) {
      return sheet.shows(cell) && !sheet.rect_of(cell).within(tag).empty();
    };
    if (whole.w * whole.h > 1.2F * share.second || tag.w > whole.w - 2 || tag.h < 10.5F ||
        std::ranges::any_of(sheet.threads_cells, is_covered))
      continue;
    data.canvas.box(tag, data.theme.panel.faded(0.78F), 3);
    data.canvas.text(tag, name, style);
  }
}

// What the lit cells of an input are.
std::string lit_cells_clause(const DataContext& data, const OwnersSheet& sheet) {
  const std::string count = sheet.threads_cells.empty() ? "none" : with_commas(sheet.threads_cells.size());
  if (!data.lineage) return fmt::format(", and {} uses {}", data.thread_name(data.subject.thread), count);
  if (selected_result(data) == nullptr) return "";
  const dataflow::Spot result = *data.subject.selected;
  return fmt::format(", and `{}` uses {}", data.arrays[result.array].name_of_cell(result.cell), count);
}

void draw_owners_note(const DataContext& data, const OwnersSheet& sheet, const dataflow::Reach* halo) {
  const dataflow::Reach& reach = data.block.reaches[sheet.id];
  const dataflow::ArrayCensus& counts = data.census->arrays[sheet.id];
  std::string text = fmt::format("{} reads {}", data.block_name(), with_commas(reach.cells_read)),
              brief = text;
  Color color = data.theme.shared;
  if (halo != nullptr)
    text += fmt::format(" to write {}: its halo is {}", with_commas(halo->cells_written),
                        with_commas(reach.cells_read - halo->cells_written));
  else if (!sheet.is_output)
    text += lit_cells_clause(data, sheet);
  if (sheet.is_output)
    text = brief = fmt::format("{} writes {}", data.block_name(), with_commas(reach.cells_written));
  if (counts.too_long) {
    text = brief = "too long to follow";
    color = data.theme.warning;
  } else if (sheet.is_output && sheet.slices == 1 && counts.cells_written < sheet.cells) {
    text +=
        fmt::format("; no thread writes the {} empty cells", with_commas(sheet.cells - counts.cells_written));
    brief = fmt::format("{} are never written", with_commas(sheet.cells - counts.cells_written));
  } else if (sheet.is_output && !reach.writes.empty() &&
             counts.writes[data.graph.nodes[reach.writes[0]].cell].by_several_blocks) {
    text += "; several blocks write the grey ones";
  }
  const float left = std::max(
      sheet.box.x, std::min(sheet.area.x, sheet.box.right() - data.canvas.measure(text, {font::kBody}) - 1));
  data.canvas.text_if_fits({left, sheet.area.bottom() + 3, sheet.box.right() - left, 20}, {text, brief},
                           {font::kBody, color});
}

void draw_index_lines(const DataContext& data, Rect area, const std::vector<dataflow::IndexLine>& lines) {
  std::vector<std::string> texts;
  TextStyle style{font::kLarge, {}, Face::Mono, Align::Left, true};
  float widest = 1;
  for (const dataflow::IndexLine& line : lines) {
    std::string& text = texts.emplace_back(line.name.empty() ? line.source : line.name + " = " + line.source);
    if (!line.numbers.empty()) text += " = " + line.numbers;
    if (line.value != line.numbers) text += (line.name.empty() ? ", which is " : " = ") + line.value;
    widest = std::max(widest, data.canvas.measure(text, style));
  }
  const float shrink = std::clamp(area.w / widest, 0.76F, 1.F);
  style.size *= shrink;
  area = area.with_width(std::min(area.w, widest * shrink + 1));
  for (std::size_t at = 0; at < texts.size(); ++at)
    data.canvas.text(area.row(at, texts.size()), texts[at], style);
}

}  // namespace

ptx::Pc draw_owners_picture(const DataContext& data, Rect area) {
  constexpr std::size_t kMostInputs = 3, kMostOutputs = 2, kMostLines = 4;
  std::vector<ArrayId> inputs, outputs;
  for (ArrayId id = 0; id < data.arrays.size(); ++id) {
    if (!data.arrays[id].is_on_device()) continue;
    if (data.block.reaches[id].has_plain_reads) inputs.push_back(id);
    if (data.census->arrays[id].cells_written > 0 || !data.block.reaches[id].writes.empty())
      outputs.push_back(id);
  }
  std::vector<ArrayId> folded = fold_arrays(data, outputs, kMostOutputs);
  for (const ArrayId id :
       fold_arrays(data, inputs, kMostInputs + 1 - std::max<std::size_t>(1, outputs.size())))
    folded.push_back(id);
  draw_folded(data, area, folded);
  std::vector<OwnersSheet> sheets;
  for (const ArrayId id : inputs) sheets.push_back(owners_sheet(data, id, false));
  for (const ArrayId id : outputs) sheets.push_back(owners_sheet(data, id, true));
  if (sheets.empty()) {
    data.canvas.text(area, "The launch touches no array.",
                     {font::kLead, data.theme.muted, Face::Regular, Align::Centre});
    return ptx::kNoPc;
  }
  std::vector<dataflow::IndexLine> lines =
      index_arithmetic(*data.frame.loaded, data.arrays, data.block, data.subject.thread);
  // The lines that only rename a built-in are the first to go.
  for (auto line = lines.begin(); lines.size() > kMostLines && line != lines.end();)
    line = line->numbers.empty() ? lines.erase(line) : line + 1;
  if (lines.size() > kMostLines) lines.erase(lines.begin(), lines.end() - kMostLines);
  const Rect below = area.cut_bottom(21 * static_cast<float>(lines.size()), lines.empty() ? 0 : 6);
  draw_index_lines(data, data.zoomed(below).with_height(below.h), lines);
  arrange_sheets(data, sheets, area);
  for (const OwnersSheet& sheet : sheets) {
    const dataflow::Reach* halo = halo_around(data, sheet, sheets.back());
    draw_cells(data.canvas, sheet, data.window, owners_paint(data, sheet, halo));
    draw_idle_threads(data, sheet);
    draw_block_names(data, sheet);
    draw_sheet_title(data, sheet, sheet.is_output ? data.theme.good : data.hue_of(sheet.id),
                     sheet.is_output ? fmt::format("coloured by the {} that writes",
                                                   kOwnerGrainKeys[static_cast<std::size_t>(data.look.grain)])
                                     : "",
                     sheet.is_output);
    draw_owners_note(data, sheet, halo);
  }
  if (!data.lineage || selected_result(data) != nullptr) draw_owners_wires(data, sheets);
  for (const OwnersSheet& sheet : sheets) finish_sheet(data, sheet, sheet.is_output);
  for (const NodeId id : data.block.accesses[data.subject.thread])
    if (data.graph.nodes[id].is_write() && data.arrays[data.graph.nodes[id].array].is_on_device())
      return data.graph.event_of(id).pc;
  return ptx::kNoPc;
}

}  // namespace warpwalk
