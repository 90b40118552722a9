// Reuse: how often the launch reads each element, and from which level.
#include <fmt/core.h>

#include <map>
#include <numeric>

#include <cmath>
#include "core/base/phrases.h"
#include "core/narration/data_caption.h"

#include "render/stage/data/array_sheet.h"
#include "render/stage/data/pictures.h"

namespace warpwalk {
namespace {

using dataflow::ArrayId;

constexpr std::array<std::string_view, 4> kBriefLevels{"shared", "near cache", "far cache", "DRAM"};

// The scale is the same in every run, so that two can stand side by side.
Color heat_of(const Theme& theme, std::uint32_t reads, bool of_shared) {
  if (reads == 0) return theme.raised;
  const float doublings = std::log2(static_cast<float>(reads));
  if (of_shared) return mix(theme.raised, highlight_of(theme), std::min(0.95F, 0.3F + 0.12F * doublings));
  const std::array<std::pair<float, Color>, 5> stops{{{0, mix(theme.raised, theme.accent, 0.35F)},
                                                      {1.5F, mix(theme.raised, theme.accent, 0.8F)},
                                                      {3, Color::hex(0xf59a45)},
                                                      {5, Color::hex(0xe5484d)},
                                                      {9, Color::hex(0x9c1458)}}};
  std::size_t upper = 1;
  while (upper + 1 < stops.size() && stops[upper].first < doublings) ++upper;
  const auto& [from, cool] = stops[upper - 1];
  const auto& [to, hot] = stops[upper];
  return mix(cool, hot, (doublings - from) / (to - from));
}

// Where the cells are too small for their counts, the commonest count stands over them all.
void draw_usual_count(const DataContext& data, const ArraySheet& sheet,
                      const std::function<std::uint32_t(std::uint64_t)>& reads) {
  constexpr std::uint64_t kSamples = 1021;
  std::map<std::uint32_t, std::size_t> votes;
  std::size_t all = 0;
  for (std::uint64_t at = 0; at < sheet.cells; at += sheet.cells / kSamples | 1)
    if (const std::uint32_t count = reads(sheet.first + at); count > 0) ++votes[count], ++all;
  if (votes.empty() || has_room_for(data.canvas, sheet.cell_size(),
                                    std::min<std::size_t>(3, characters_of(votes.rbegin()->first))))
    return;
  const auto usual = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  const std::string text =
      votes.size() == 1 ? fmt::format("{} ×", with_commas(usual->first))
      : 2 * usual->second > all
          ? fmt::format("mostly {} ×", with_commas(usual->first))
          : fmt::format("{} to {} ×", with_commas(votes.begin()->first), with_commas(votes.rbegin()->first));
  const TextStyle style{votes.size() == 1 && sheet.area.h > 80 ? 24.F : 15.F, {}, Face::Bold, Align::Centre};
  const Rect tag = Rect::around(sheet.area.within(data.window).centre(),
                                data.canvas.measure(text, style) + 20, style.size * 1.5F);
  if (tag.w > sheet.area.w + 20 || tag.h > sheet.area.h) return;
  data.canvas.box(tag, data.theme.panel.faded(0.88F), corner::kPanel);
  data.canvas.text(tag, text, style);
}

void draw_heat_map(const DataContext& data, ArrayId id, Rect box, bool of_copies) {
  ArraySheet sheet = sheet_for(data, id);
  place_sheet(data, sheet, box);
  const bool is_shared = data.arrays[id].space == Space::Shared;
  const std::vector<dataflow::Reads>& counts = data.census->arrays[id].reads;
  const auto reads = [&](std::uint64_t cell) -> std::uint32_t {
    if (!is_shared)
      return cell >= counts.size() ? 0 : of_copies ? counts[cell].of_copies() : counts[cell].direct();
    const dataflow::Reach::Use* use = data.block.reaches[id].use_of(cell);
    return use != nullptr ? use->reads : 0;
  };
  draw_cells(data.canvas, sheet, data.window, [&](std::uint64_t cell) -> Paint {
    const std::uint32_t count = reads(cell);
    return {heat_of(data.theme, count, of_copies || is_shared),
            count == 0 ? std::nullopt : std::optional<double>(count)};
  });
  draw_usual_count(data, sheet, reads);
  const bool from_shared = of_copies || is_shared;
  draw_sheet_title(data, sheet, from_shared ? data.theme.shared : data.theme.accent,
                   data.census->arrays[id].too_long ? "too long to follow"
                   : is_shared                      ? "reads by " + data.block_name()
                   : of_copies                      ? "from shared memory"
                               : fmt::format("from {} memory", space_word(data.arrays[id].space)),
                   of_copies, /*is_essential=*/true);
  finish_sheet(data, sheet, of_copies);
}

// All the launch's reads of its input, by the level that served them.
void draw_levels(const DataContext& data, Rect area) {
  const Theme& theme = data.theme;
  const std::array<std::pair<std::string_view, Color>, 4> levels{{{"shared memory", highlight_of(theme)},
                                                                  {"the SM's own cache", theme.accent},
                                                                  {"the chip's cache", theme.warning},
                                                                  {"DRAM", theme.bad}}};
  std::array<std::uint64_t, 4> reads{};
  for (const dataflow::ArrayCensus& counts : data.census->arrays)
    for (std::size_t level = 0; level < reads.size(); ++level) reads[level] += counts.reads_by_level[level];
  const std::uint64_t all = std::accumulate(reads.begin(), reads.end(), std::uint64_t{0});
  if (all == 0 || !data.census->timed) return;
  data.canvas.text_if_fits(
      area.cut_top(tall::kRow, 3),
      {fmt::format("Where the launch's {} found their values; the caches' shares are modelled",
                   counted(all, "read")),
       fmt::format("{}; caches as modelled", counted(all, "read"))},
      {font::kBody, theme.muted});
  Rect bar = area.cut_top(14, 5);
  const float width = bar.w;
  const auto used =
      static_cast<std::size_t>(std::ranges::count_if(reads, [](std::uint64_t count) { return count > 0; }));
  for (std::size_t level = 0, nth = 0; level < reads.size(); ++level) {
    if (reads[level] == 0) continue;
    const auto& [name, color] = levels[level];
    data.canvas.box(
        bar.cut_left(std::max(2.F, (width - 8) * static_cast<float>(reads[level]) / static_cast<float>(all)),
                     gap::kHair),
        color, 3);
    Rect key = area.column(nth++, std::max<std::size_t>(used, 3), gap::kSnug);
    data.canvas.disc(key.cut_left(10, 5).centre(), 4.5F, color);
    const std::string count = with_commas(reads[level]);
    data.canvas.text_if_fits(key,
                             {fmt::format("{} from {}", count, name),
                              fmt::format("{} {}", count, kBriefLevels[level]), kBriefLevels[level]},
                             {font::kBody});
  }
}

}  // namespace

ptx::Pc draw_reuse_picture(const DataContext& data, Rect area) {
  constexpr std::size_t kMostArrays = 3;
  std::vector<ArrayId> arrays;
  for (ArrayId id = 0; id < data.arrays.size(); ++id)
    if (data.census->arrays[id].cells_read > 0 ||
        (data.census->arrays[id].too_long && data.block.reaches[id].reads > 0))
      arrays.push_back(id);
  const auto reads_of = [&](ArrayId id) {
    return data.census->arrays[id].direct_reads() + data.census->arrays[id].reads_by_level[0];
  };
  std::ranges::stable_sort(arrays, std::greater(), reads_of);
  // A shared array that only holds copies is already counted under its source.
  for (ArrayId id = 0; id < data.arrays.size(); ++id)
    if (data.arrays[id].space == Space::Shared && data.block.reaches[id].reads > 0 &&
        data.hue_of(id) == data.theme.shared)
      arrays.push_back(id);
  if (arrays.empty()) {
    data.canvas.text(area, "The launch reads no array.",
                     {font::kLead, data.theme.muted, Face::Regular, Align::Centre});
    return ptx::kNoPc;
  }
  const Rect levels = area.cut_bottom(62, gap::kWide);
  draw_levels(data, data.zoomed(levels).with_height(levels.h));
  draw_folded(data, area, fold_arrays(data, arrays, kMostArrays));
  std::ranges::sort(arrays);
  std::vector<std::pair<ArrayId, bool>> maps;
  for (const bool of_copies : {false, true})
    for (const ArrayId id : arrays)
      if (!of_copies || data.census->arrays[id].reads_by_level[0] > 0) maps.emplace_back(id, of_copies);
  Grid grid = Grid::fitting(area, maps.size(), 0.95F, 16);
  if (maps.size() == 2 * arrays.size() && grid.rows > 1) grid = {area, arrays.size(), 2, 16};
  for (std::size_t at = 0; at < maps.size(); ++at)
    draw_heat_map(data, maps[at].first, grid.cell(at), maps[at].second);
  return ptx::kNoPc;
}

}  // namespace warpwalk
