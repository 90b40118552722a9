#include "render/stage/anatomy/chip_diagram.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "render/stage/chip/bar_label.h"
#include "render/stage/chip/silicon.h"
#include "render/stage/chip/wires.h"

namespace warpwalk {
namespace {

// A multiprocessor in small: its partitions' lanes over its own memory.
void draw_miniature(Canvas& canvas, Rect area, const Preset& preset) {
  const Theme& theme = canvas.theme();
  const float side = std::min(area.w, area.h), gap = std::clamp(side / 22, 0.8F, 3.F);
  canvas.card(area, theme.well, side > 40 ? theme.line : theme.well, std::min(4.F, side / 8));
  area = area.inset(gap);
  if (area.h > 46 && canvas.measure("SM", {font::kFine, {}, Face::Bold}) < area.w)
    canvas.text(area.cut_top(14, 1), "SM", {font::kFine, theme.muted, Face::Bold, Align::Centre});
  canvas.box(area.cut_bottom(std::clamp(area.h * 0.16F, 1.5F, 12.F), gap), theme.tint(theme.shared, 0.6F), 1);
  const std::uint32_t partitions = preset.multiprocessor.schedulers,
                      lanes = preset.multiprocessor.fp32_lanes / partitions;
  const Grid grid = Grid::filled(area, partitions, 1, gap);
  for (std::uint32_t partition = 0; partition < partitions; ++partition) {
    const Rect place = grid.cell(partition);
    const bool shows_lanes = lanes > 0 && place.w * place.h > 24 * static_cast<float>(lanes);
    const Grid cells = Grid::filled(
        place, shows_lanes ? lanes : 1, 1,
        std::clamp(side / 10 / std::sqrt(static_cast<float>(preset.multiprocessor.fp32_lanes)), 1.F, 4.F));
    for (std::uint32_t lane = 0; lane < (shows_lanes ? lanes : 1); ++lane)
      canvas.box(cells.cell(lane), theme.tint(theme.good, 0.62F), 1);
  }
}

void draw_front_end(Canvas& canvas, Rect area, const Preset& preset) {
  const Theme& theme = canvas.theme();
  const auto bar = [&](Rect place, const std::string& title, const std::string& detail) {
    canvas.card(place, theme.raised, theme.line, 7);
    draw_bar_label(canvas, place, title, detail, place.w - 20);
  };
  if (!preset.host.unified_memory)
    bar(area.cut_left(area.w * 0.36F, gap::kUsual), capitalised(preset.host.kind),
        fmt::format("{}{:g} GB/s each way",
                    preset.source_of("host.gigabytes_per_second") == kEstimate ? "~" : "",
                    preset.host.gigabytes_per_second));
  bar(area,
      preset.floor.dispatcher_name.empty() ? "Block dispatcher" : capitalised(preset.floor.dispatcher_name),
      preset.dispatch.deals_to_dies ? "deals blocks to the dies in turn"
                                    : "hands blocks to SMs that have room");
}

void draw_memory_bar(const Silicon& silicon) {
  constexpr float kLabelWidth = 250, kWidestPackage = 90;
  const auto& [canvas, preset, floor] = silicon;
  const Theme& theme = canvas.theme();
  canvas.card(floor.dram, theme.raised, theme.warning.faded(0.8F));
  draw_bar_label(canvas, floor.dram, silicon.memory_title(),
                 fmt::format("{} {} · {} bits · {} GB/s", format_bytes(preset.dram.bytes), preset.dram.kind,
                             with_commas(preset.dram.bus_bits),
                             with_commas(std::llround(preset.dram.gigabytes_per_second))),
                 kLabelWidth);
  for (const Rect& package : floor.packages) silicon.draw_package(package, false);
  if (floor.is_central) return;
  const std::uint32_t count = preset.floor.memory_packages;
  Rect row = floor.dram.inset(10, 7);
  row.cut_left(kLabelWidth + 10);
  row = row.cut_right(std::min(row.w, kWidestPackage * static_cast<float>(count)));
  for (std::uint32_t i = 0; i < count; ++i) silicon.draw_package(row.column(i, count, gap::kTight), false);
}

}  // namespace

std::vector<Rect> draw_chip_diagram(Canvas& canvas, Rect area, const Preset& preset) {
  const FloorPlan floor = plan_floor(preset, area);
  const Silicon silicon{canvas, preset, floor};
  std::vector<Curve> wires = fixed_wires(floor);
  if (!floor.is_central && !floor.bypasses_caches)
    wires.push_back(wire_down(floor.chip_caches.back().area, floor.dram.at(0.5F, 0)));
  silicon.draw_ground();
  for (const Curve& wire : wires) canvas.curve(wire, canvas.theme().line, 3);
  silicon.draw_parts();
  draw_front_end(canvas, floor.dispatcher, preset);
  for (const Rect& tile : floor.multiprocessors) draw_miniature(canvas, tile, preset);
  for (const FloorPlan::NearCache& cache : floor.near_caches) silicon.draw_near_cache(cache, false);
  for (const FloorPlan::ChipCache& cache : floor.chip_caches)
    for (std::size_t part = 0; part < cache.parts.size(); ++part)
      silicon.draw_cache_part(cache, part, floor.bypasses_caches ? "textures only" : "", 0);
  draw_memory_bar(silicon);
  silicon.draw_names();
  return floor.multiprocessors;
}

}  // namespace warpwalk
