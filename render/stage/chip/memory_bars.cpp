#include "render/stage/chip/memory_bars.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "render/stage/chip/bar_label.h"
#include "render/stage/chip/silicon.h"
#include "render/stage/parts/cells.h"
#include "render/stage/parts/levels.h"
#include "render/stage/parts/looks.h"

namespace warpwalk {
namespace {

std::vector<BufferPlace> buffers_to_show(const Frame& frame) {
  constexpr std::size_t kMostBuffers = 7;
  std::vector<BufferPlace> buffers;
  for (const Allocation& buffer : frame.device.memory.allocations()) {
    const bool is_compilers_own = buffer.name.find_first_of("$.") != std::string::npos;
    if (!buffer.freed && buffer.bytes != 0 && !is_compilers_own && buffers.size() < kMostBuffers)
      buffers.push_back({buffer.name, buffer.space, buffer.physical, buffer.bytes});
  }
  const Counters& all = frame.survey->counters;
  if (all[Counter::LocalLoadRequests] + all[Counter::LocalStoreRequests] > 0)
    buffers.push_back({"local", Space::Local});
  return buffers;
}

}  // namespace

std::vector<BufferPlace> place_buffers(const Frame& frame, Rect dram) {
  constexpr float kGap = 5;
  constexpr float kSharedEvenly = 0.65F;  // Of the width, so that a small buffer has room for its name.
  std::vector<BufferPlace> buffers = buffers_to_show(frame);
  float total = 0;
  for (const BufferPlace& buffer : buffers) total += static_cast<float>(buffer.bytes);
  Rect room = dram.inset(10, 9);
  room.cut_left(kBarLabelWidth + 12);
  const auto count = static_cast<float>(buffers.size());
  const float width = room.w - kGap * (count - 1);
  for (BufferPlace& buffer : buffers) {
    const float by_size = total == 0 ? 1 / count : static_cast<float>(buffer.bytes) / total;
    buffer.area = room.cut_left(width * mix(by_size, 1 / count, kSharedEvenly), kGap);
  }
  return buffers;
}

void draw_cache_bars(const StageContext& stage, const FloorPlan& floor) {
  constexpr float kLeastCellsWidth = 60;
  const Frame& frame = stage.frame;
  for (const FloorPlan::ChipCache& cache : floor.chip_caches) {
    const auto& [level, area, parts] = cache;
    const std::string name = cache_name(frame.preset(), level);
    const std::string hits = floor.bypasses_caches ? "textures only" : hits_text(frame, level);
    const bool is_bar = parts.size() == 1 && area.w > kBarLabelWidth;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (!is_bar)
        Silicon{stage.canvas, frame.preset(), floor}.draw_cache_part(cache, part, hits,
                                                                     frame.cache(level).share());
      stage.explain("cache", part * kLevels + static_cast<unsigned>(level), parts[part],
                    {percent(frame.cache(level).share()) + " of its lines are in use.",
                     level == Level::L2 ? "L2 cache" : name});
    }
    if (!is_bar) continue;
    const std::string size = cache_size_text(frame.preset(), level);
    stage.canvas.card(area, stage.theme.raised, stage.theme.accent.faded(0.8F));
    draw_bar_label(stage.canvas, area, name, hits.empty() ? size : size + " · " + hits,
                   std::min(kBarLabelWidth, area.w - 20));
    Rect cells = area.inset(10, 7);
    cells.cut_left(kBarLabelWidth + 14);
    if (cells.w >= kLeastCellsWidth)
      draw_cache_cells(stage.canvas, cells, frame.cache(level), stage.time, stage.theme.accent);
  }
}

void draw_dram_bar(const StageContext& stage, const FloorPlan& floor, std::span<const BufferPlace> buffers) {
  const Rect area = floor.dram;
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Preset& preset = stage.frame.preset();
  canvas.card(area, theme.raised, (floor.is_central ? theme.warning : theme.accent).faded(0.8F));
  stage.explain(
      "dram", 0, area,
      {fmt::format("{} of {}.", format_bytes(preset.dram.bytes), preset.dram.kind), "device memory"});
  draw_bar_label(canvas, area, Silicon{canvas, preset, floor}.memory_title(),
                 fmt::format("{} · {} GB/s", preset.dram.kind,
                             with_commas(std::llround(preset.dram.gigabytes_per_second))));
  const auto& cell = stage.frame.selection.cell;
  for (const BufferPlace& buffer : buffers) {
    const Color color = color_of(theme, buffer.space);
    canvas.box(buffer.area, theme.tint(color, 0.26F), 5);
    if (cell && cell->space != Space::Shared && buffer.holds(cell->address))
      canvas.outline(buffer.area, theme.text, 5);
    const auto clip = canvas.cropped(buffer.area);
    canvas.text(buffer.area.inset(gap::kTight, 0), buffer.name,
                {font::kBody, color, Face::Mono, Align::Centre});
  }
}

}  // namespace warpwalk
