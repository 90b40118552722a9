#include "render/stage/data/owners_layout.h"

namespace warpwalk {
namespace {

using dataflow::ArrayId;
using dataflow::NodeId;
using dataflow::Written;

// Whether each thread writes the element at its own place in the grid, so that the grid can be drawn on it.
void lay_grid_on(const DataContext& data, OwnersSheet& sheet) {
  constexpr std::uint64_t kSamples = 509, kMostOverhang = 4;
  const Launch& launch = data.frame.plan().launch;
  const dataflow::ArrayCensus& counts = data.census->arrays[sheet.id];
  bool straight = true, turned = !sheet.is_flat;
  for (std::uint64_t cell = 0; cell < sheet.cells; cell += sheet.cells / kSamples | 1) {
    const Written* written = counts.write_of(cell);
    if (written == nullptr) continue;
    const Dim3 block = launch.grid.position_of(written->block),
               thread = launch.block.position_of(written->thread);
    const std::pair<std::uint64_t, std::uint64_t> at{std::uint64_t{block.x} * launch.block.x + thread.x,
                                                     std::uint64_t{block.y} * launch.block.y + thread.y};
    const std::uint64_t item = cell / sheet.parts, length = sheet.is_flat ? ~0ULL : sheet.row_length;
    straight &= at == std::pair(item % length, item / length);
    turned &= at == std::pair(item / length, item % length);
  }
  std::uint64_t across = std::uint64_t{launch.grid.x} * launch.block.x,
                down = std::uint64_t{launch.grid.y} * launch.block.y;
  if (!straight) std::swap(across, down);
  if (!(straight || turned) || sheet.slices > 1 || data.census->idle_threads == 0 ||
      (sheet.is_flat && down > 1) || across * down > kMostOverhang * sheet.cells)
    return;
  sheet.thread_columns = across;
  sheet.thread_rows = down;
  if (sheet.is_flat) return;
  sheet.columns = std::max(sheet.columns, across);
  sheet.rows = std::max(sheet.rows, down);
}

}  // namespace

const dataflow::Answer* selected_result(const DataContext& data) {
  const dataflow::Answer* answer = data.subject.story.answer.get();
  const std::optional<dataflow::Spot> spot = data.subject.selected;
  return spot && answer != nullptr && answer->element == dataflow::Element{spot->array, spot->cell} &&
                 answer->written && answer->knows_sources
             ? answer
             : nullptr;
}

OwnersSheet owners_sheet(const DataContext& data, ArrayId id, bool is_output) {
  OwnersSheet sheet{sheet_for(data, id), is_output};
  if (is_output) lay_grid_on(data, sheet);
  if (const dataflow::Answer* result = selected_result(data)) {
    if (is_output && data.subject.selected->array == id)
      sheet.threads_cells.insert(data.subject.selected->cell);
    for (const dataflow::Spot source : result->sources)
      if (!is_output && source.array == id) sheet.threads_cells.insert(source.cell);
    return sheet;
  }
  for (const NodeId access : data.block.accesses[data.subject.thread])
    if (const dataflow::Node& node = data.graph.nodes[access];
        node.array == id && node.is_write() == is_output)
      sheet.threads_cells.insert(node.cell);
  if (is_output) return sheet;
  // What it reads by way of shared memory counts too, and what it only fetches for others does not.
  std::vector<NodeId> results;
  for (const NodeId access : data.block.accesses[data.subject.thread])
    if (data.graph.nodes[access].is_write() && data.arrays[data.graph.nodes[access].array].is_on_device())
      results.push_back(access);
  const std::vector<bool> reached = ancestry_of(data.graph, results);
  std::unordered_set<std::uint64_t> sources;
  for (NodeId node = 0; node < reached.size(); ++node)
    if (reached[node] && data.graph.nodes[node].array == id && !data.graph.nodes[node].is_write())
      sources.insert(data.graph.nodes[node].cell);
  if (!sources.empty() && data.frame.plan().shared_bytes > 0) sheet.threads_cells = std::move(sources);
  return sheet;
}

void arrange_sheets(const DataContext& data, std::vector<OwnersSheet>& sheets, Rect area) {
  std::uint64_t places = 0;
  for (const OwnersSheet& sheet : sheets) places = std::max(places, sheet.is_flat ? sheet.thread_columns : 0);
  const auto place_all = [&](std::size_t columns) {
    const std::size_t rows = divide_up(sheets.size(), columns);
    float least = INFINITY;
    for (std::size_t at = 0; at < sheets.size(); ++at) {
      OwnersSheet& sheet = sheets[at];
      Rect box = area.column(at % columns, columns, kOwnersColumnGap).row(at / columns, rows);
      box.cut_bottom(kOwnersNoteHeight);
      // Arrays of one length wrap alike, so that an index is in the same place in each.
      place_sheet(data, sheet, box, sheet.is_flat && sheet.cells == sheets.back().cells ? places : 0);
      least = std::min(least, sheet.pitch().y * (sheet.is_flat && columns == 1 ? 1.6F : 1));
    }
    return least;
  };
  std::size_t best = 1;
  float largest = 0;
  for (std::size_t columns = 1; columns <= sheets.size(); ++columns)
    if (const float size = place_all(columns) * (columns == sheets.size() ? 1.15F : 1); size > largest)
      std::tie(best, largest) = std::pair(columns, size);
  place_all(best);
  // An input of the output's shape takes its size of cell and its height, since the grid may overhang that.
  for (OwnersSheet& sheet : sheets)
    if (const OwnersSheet& model = sheets.back(); !sheet.is_flat && sheet.row_length == model.row_length &&
                                                  sheet.cells / sheet.parts == model.cells / model.parts &&
                                                  sheet.box.y == model.box.y &&
                                                  sheet.pitch().y > model.pitch().y) {
      const float shrink = model.pitch().y / sheet.pitch().y;
      sheet.area = {sheet.area.centre().x - sheet.area.w * shrink / 2, model.area.y, sheet.area.w * shrink,
                    sheet.area.h * shrink};
    }
}

}  // namespace warpwalk
