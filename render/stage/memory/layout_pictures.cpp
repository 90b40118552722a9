#include "render/stage/memory/layout_pictures.h"

#include <fmt/core.h>

#include <map>

#include "core/base/phrases.h"
#include "render/stage/parts/lanes.h"

namespace warpwalk {
namespace {

// The lanes that want each element, with unwanted neighbours to make up a few rows.
std::map<std::int64_t, LaneMask> local_elements(const AccessContext& context) {
  constexpr std::size_t kLeastRows = 4;
  const unsigned bytes = context.access.footprint.bytes;
  std::map<std::int64_t, LaneMask> elements;
  for (const unsigned lane : context.access.footprint.active)
    elements[context.location_of(lane).offset / bytes] |= LaneMask::only(lane);
  const auto count = static_cast<std::int64_t>(context.first_location().bytes / bytes);
  for (std::int64_t near = std::max<std::int64_t>(0, elements.begin()->first - 1);
       near < count && elements.size() < kLeastRows; ++near)
    elements.try_emplace(near);
  return elements;
}

struct Texel {
  std::int64_t row, column;
  auto operator<=>(const Texel&) const = default;
};
using SampledTexels = std::map<Texel, LaneMask>;

SampledTexels sampled_texels(const IssueRecord& record, const Buffer& texture, std::int64_t columns) {
  SampledTexels sampled;
  for (const Access& corner : record.accesses) {
    for (const unsigned lane : corner.footprint.active) {
      const auto index =
          static_cast<std::int64_t>((corner.pointer[lane] - texture.pointer) / texture.element->bytes);
      sampled[{index / columns, index % columns}] |= LaneMask::only(lane);
    }
  }
  return sampled;
}

// The part of a texture that is drawn.
struct TexelWindow {
  std::int64_t top, left, rows, columns;
  float side;  // Of a texel.
};

// All that was sampled, with a row more above and below, and as many more columns as fit.
TexelWindow window_around(const SampledTexels& sampled, std::int64_t rows, std::int64_t columns, Rect area) {
  constexpr float kLargestTexel = 22;
  std::int64_t first = columns, last = 0;
  for (const auto& [texel, lanes] : sampled) {
    first = std::min(first, texel.column);
    last = std::max(last, texel.column);
  }
  TexelWindow window{.top = std::max<std::int64_t>(0, sampled.begin()->first.row - 1)};
  window.rows = std::max<std::int64_t>(1, std::min(rows, sampled.rbegin()->first.row + 2) - window.top);
  const std::int64_t span = last - first + 1;
  window.side =
      std::min({kLargestTexel, area.h / static_cast<float>(window.rows), area.w / static_cast<float>(span)});
  window.columns = std::min(columns, std::max(span, static_cast<std::int64_t>(area.w / window.side)));
  window.left =
      std::clamp((first + last + 1 - window.columns) / 2, std::int64_t{0}, columns - window.columns);
  return window;
}

}  // namespace

void draw_interleaving(const AccessContext& context, Rect area) {
  Canvas& canvas = context.stage.canvas;
  const Theme& theme = context.stage.theme;
  const unsigned width = context.stage.frame.plan().warp_width;
  const std::map<std::int64_t, LaneMask> elements = local_elements(context);
  canvas.text(
      area.cut_top(16, gap::kTight),
      "Each lane has its own array. In device memory, one element of all the lanes comes before the next.",
      {font::kSmall, theme.muted});
  area = {context.lanes.x, area.y, context.lanes.w, area.h};
  context.stage.explain("interleaving", 0, area, {"", "local memory"});
  const std::string array = context.first_location().name;
  std::size_t index = 0;
  for (const auto& [element, lanes] : elements) {
    const Rect row = area.row(index++, elements.size(), elements.size() > 12 ? 1 : 3);
    draw_lanes(canvas, row, width, LaneMask::first(width) - lanes, {}, theme.raised);
    draw_lanes(canvas, row, width, lanes, {}, context.color);
    const std::string subscript = fmt::format("[{}]", element);
    canvas.text_if_fits({row.x - kLevelLabelWidth, row.y, kLevelLabelWidth - 4, row.h},
                        {array + subscript, subscript}, {font::kSmall, theme.muted, Face::Mono});
  }
}

void draw_texels(const AccessContext& context, Rect area) {
  constexpr std::uint64_t kColumnsOfFlatTexture = 64;
  Canvas& canvas = context.stage.canvas;
  const Theme& theme = context.stage.theme;
  const Frame& frame = context.stage.frame;
  const Address some = context.access.pointer[context.access.footprint.active.lowest()];
  const auto texture = std::ranges::find_if(
      frame.loaded->buffers, [&](const Buffer& buffer) { return some - buffer.pointer < buffer.bytes(); });
  if (texture == frame.loaded->buffers.end()) return;
  const auto columns = static_cast<std::int64_t>(
      texture->columns != 0 ? texture->columns
                            : std::min<std::uint64_t>(texture->count, kColumnsOfFlatTexture));
  const auto rows = static_cast<std::int64_t>(divide_up(texture->count, columns));
  const SampledTexels sampled = sampled_texels(context.record, *texture, columns);
  const Rect title = area.cut_top(16, gap::kTight);
  const TexelWindow window = window_around(sampled, rows, columns, area);
  const std::int64_t first = sampled.begin()->first.row, last = sampled.rbegin()->first.row;
  canvas.text(
      title,
      fmt::format("The {} that the warp reads, in {} of `{}`", counted(sampled.size(), "texel"),
                  first == last ? fmt::format("row {}", first) : fmt::format("rows {}–{}", first, last),
                  texture->name),
      {font::kSmall, theme.muted, Face::Regular, Align::Centre});

  const Grid grid{Rect::around(area.centre(), window.side * static_cast<float>(window.columns),
                               window.side * static_cast<float>(window.rows)),
                  static_cast<std::size_t>(window.columns), static_cast<std::size_t>(window.rows),
                  window.side > 6 ? 1.5F : 0};
  context.stage.explain("texels", 0, grid.area, {"", "texture memory"});
  if (window.side < 5)
    canvas.box(grid.area, theme.raised);
  else
    for (std::size_t i = 0; i < grid.columns * grid.rows; ++i) canvas.box(grid.cell(i), theme.raised, 2);
  for (const auto& [texel, lanes] : sampled) {
    Rect cell = grid.cell((texel.row - window.top) * window.columns + texel.column - window.left);
    cell = Rect::around(cell.centre(), std::max(cell.w, 2.F), std::max(cell.h, 2.F));
    const bool chosen = frame.selection.lane && lanes.has(*frame.selection.lane);
    canvas.box(cell, chosen ? theme.text : context.color, 2);
    if (cell.w >= 15)
      canvas.text_if_fits(cell, {std::to_string(lanes.lowest())},
                          {font::kFine, theme.on_accent, Face::Bold, Align::Centre});
  }
}

}  // namespace warpwalk
