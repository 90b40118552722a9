// How data is laid out where that is the lesson: local memory's interleaving and a texture's footprint.
#include <map>

#include "core/base/phrases.h"
#include "render/stage/memory/access_parts.h"

namespace warpwalk {

void draw_interleaving(const AccessScene& scene, Rect area) {
  Canvas& canvas = scene.stage.canvas;
  const Theme& theme = scene.stage.theme;
  const unsigned width = scene.stage.frame.plan().warp_width;
  const unsigned bytes = scene.access.footprint.bytes;
  std::map<std::int64_t, LaneMask> wanted;
  for (const unsigned lane : scene.access.footprint.active)
    wanted[scene.location_of(lane).offset / bytes] |= LaneMask::only(lane);
  const Location array = scene.location_of(scene.access.footprint.active.lowest());
  const auto elements = static_cast<std::int64_t>(array.bytes / bytes);
  for (std::int64_t near = std::max<std::int64_t>(0, wanted.begin()->first - 1);
       near < elements && wanted.size() < 4; ++near)
    wanted.try_emplace(near);
  canvas.text(
      area.cut_top(16, 4),
      "Each lane has its own array. In device memory, one element of all the lanes comes before the next.",
      {12.5F, theme.muted});
  area = {scene.lanes.x, area.y, scene.lanes.w, area.h};
  scene.stage.explain("interleaving", 0, area, {"", "local memory"});
  std::size_t index = 0;
  for (const auto& [element, lanes] : wanted) {
    const Rect row = area.row(index++, wanted.size(), wanted.size() > 12 ? 1 : 3);
    draw_lanes(canvas, row, width, LaneMask::first(width) - lanes, {}, theme.raised);
    draw_lanes(canvas, row, width, lanes, {}, scene.color);
    const std::string label = std::to_string(element);
    canvas.text_if_fits({row.x - kLevelLabelWidth, row.y, kLevelLabelWidth - 4, row.h},
                        {fmt::format("{}[{}]", array.name, label), "[" + label + "]"},
                        {12, theme.muted, Face::Mono});
  }
}

void draw_texels(const AccessScene& scene, Rect area) {
  Canvas& canvas = scene.stage.canvas;
  const Theme& theme = scene.stage.theme;
  const Frame& frame = scene.stage.frame;
  const Address some = scene.access.pointer[scene.access.footprint.active.lowest()];
  const auto buffer = std::ranges::find_if(frame.loaded->buffers,
                                           [&](const Buffer& b) { return some - b.pointer < b.bytes(); });
  if (buffer == frame.loaded->buffers.end()) return;
  const std::uint64_t texel = buffer->element->bytes;
  const auto columns = static_cast<std::int64_t>(
      buffer->columns != 0 ? buffer->columns : std::min<std::uint64_t>(buffer->count, 64));
  const auto rows = static_cast<std::int64_t>(divide_up(buffer->count, columns));
  std::map<std::pair<std::int64_t, std::int64_t>, LaneMask> sampled;  // By row, then column.
  std::int64_t left = columns, right = 0;
  for (const Access& access : scene.record.accesses) {
    for (const unsigned lane : access.footprint.active) {
      const auto index = static_cast<std::int64_t>((access.pointer[lane] - buffer->pointer) / texel);
      sampled[{index / columns, index % columns}] |= LaneMask::only(lane);
      left = std::min(left, index % columns);
      right = std::max(right, index % columns);
    }
  }
  const std::int64_t top = std::max<std::int64_t>(0, sampled.begin()->first.first - 1);
  const std::int64_t high =
      std::max<std::int64_t>(1, std::min(rows, sampled.rbegin()->first.first + 2) - top);
  const float side = std::min(
      {22.F, (area.h - 20) / static_cast<float>(high), area.w / static_cast<float>(right - left + 1)});
  const std::int64_t wide =
      std::min(columns, std::max(right - left + 1, static_cast<std::int64_t>(area.w / side)));
  left = std::clamp((left + right + 1 - wide) / 2, std::int64_t{0}, columns - wide);
  canvas.text(area.cut_top(16, 4),
              fmt::format("The {} that the warp reads, in rows {}–{} of `{}`",
                          counted(sampled.size(), "texel"), top, top + high - 1, buffer->name),
              {12.5F, theme.muted, Face::Regular, Align::Centre});
  const Grid grid{
      Rect::around(area.centre(), side * static_cast<float>(wide), side * static_cast<float>(high)),
      static_cast<std::size_t>(wide), static_cast<std::size_t>(high), side > 6 ? 1.5F : 0};
  scene.stage.explain("texels", 0, grid.area, {"", "texture memory"});
  if (side < 5) canvas.box(grid.area, theme.raised);
  for (std::int64_t i = 0; side >= 5 && i < wide * high; ++i) canvas.box(grid.cell(i), theme.raised, 2);
  for (const auto& [place, lanes] : sampled) {
    Rect cell = grid.cell((place.first - top) * wide + place.second - left);
    cell = Rect::around(cell.centre(), std::max(cell.w, 2.F), std::max(cell.h, 2.F));
    const bool chosen = frame.selection.lane && lanes.has(*frame.selection.lane);
    canvas.box(cell, chosen ? theme.text : scene.color, 2);
    if (cell.w >= 15)
      canvas.text_if_fits(cell, {std::to_string(lanes.lowest())},
                          {11, theme.on_accent, Face::Bold, Align::Centre});
  }
}

}  // namespace warpwalk
