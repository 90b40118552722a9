#include "render/stage/chip/silicon.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/narration/words.h"
#include "render/stage/parts/levels.h"

namespace warpwalk {
namespace {

constexpr float kSmallText = 10.6F;

Color die_ground(const Theme& theme) { return theme.dark ? theme.background : theme.raised; }
Color cluster_ground(const Theme& theme) { return theme.dark ? theme.raised : theme.panel; }

void draw_switched_off(Canvas& canvas, Rect area, std::string_view words) {
  const Theme& theme = canvas.theme();
  const float radius = std::min(6.F, area.h / 9);
  canvas.hatch(area.inset(1), theme.faint.faded(0.6F), 5);
  canvas.outline(area, theme.line, radius, 1);
  const TextStyle style{font::kFine, theme.muted, Face::Regular, Align::Centre};
  const Rect label = Rect::around(area.centre(), canvas.measure(words, style) + 8, 16);
  if (label.w > area.w - 2 || area.h < 60) return;
  canvas.box(label, die_ground(theme), corner::kRow);
  canvas.text(label, words, style);
}

void draw_cpu(Canvas& canvas, Rect area, std::uint32_t cores) {
  const Theme& theme = canvas.theme();
  canvas.card(area, theme.tint(theme.barrier, 0.1F), theme.barrier.faded(0.7F), corner::kCard);
  area = area.inset(gap::kSnug);
  canvas.text(area.cut_top(17), "CPU", {font::kBody, theme.barrier, Face::Bold, Align::Centre});
  canvas.text(area.cut_top(14, gap::kSnug), fmt::format("{} cores", cores),
              verbatim({font::kFine, theme.muted, Face::Regular, Align::Centre}));
  const Grid grid = Grid::filled(area, cores, 1, 4);
  for (std::uint32_t core = 0; core < cores; ++core)
    canvas.box(grid.cell(core), theme.tint(theme.barrier, 0.3F), 3);
}

// A word to a line, for a part that is too narrow for a sentence.
void draw_word_column(Canvas& canvas, Rect area, std::span<const std::string> words, std::size_t bold,
                      Color color) {
  constexpr float kLine = 14;
  if (area.h < kLine * static_cast<float>(words.size())) return;
  Rect lines = area.inset(1, 0).with_height(kLine * static_cast<float>(words.size()));
  for (std::size_t i = 0; i < words.size(); ++i)
    canvas.text_if_fits(lines.cut_top(kLine), {words[i]},
                        {kSmallText, i < bold ? color : canvas.theme().muted,
                         i < bold ? Face::Bold : Face::Regular, Align::Centre});
}

}  // namespace

void Silicon::draw_ground() const {
  const Theme& theme = canvas.theme();
  if (!floor.silicon.empty()) canvas.card(floor.silicon, die_ground(theme), theme.line, corner::kPanel);
  for (const FloorPlan::Part& die : floor.dies)
    canvas.card(die.area, die_ground(theme), theme.faint, corner::kCard);
}

void Silicon::draw_parts() const {
  const Theme& theme = canvas.theme();
  for (const FloorPlan::Part& cluster : floor.clusters)
    canvas.card(cluster.area, cluster_ground(theme), theme.line, cluster.name.empty() ? 3 : 6);
  for (const FloorPlan::Part& group : floor.groups)
    canvas.box(group.area, mix(cluster_ground(theme), theme.faint, 0.42F), corner::kRow);
  for (const Rect& part : floor.switched_off) draw_switched_off(canvas, part, "switched off");
  for (const Rect& place : floor.spare_packages) draw_switched_off(canvas, place, "unused");
  if (!floor.cpu.empty()) draw_cpu(canvas, floor.cpu, preset.floor.cpu_cores);
}

// They give no count: a real card's clusters are uneven, and the split drawn here is only the model's.
void Silicon::draw_names() const {
  const TextStyle style = verbatim({font::kFine, canvas.theme().muted, Face::Bold});
  const auto name = [&](const FloorPlan::Part& part, const std::string& kind) {
    if (part.name.empty() || kind.empty()) return;
    canvas.text_if_fits(part.name,
                        {fmt::format("{} {}", capitalised(kind), part.number), std::to_string(part.number)},
                        style);
  };
  for (const FloorPlan::Part& die : floor.dies) name(die, preset.floor.die_name);
  for (const FloorPlan::Part& cluster : floor.clusters) name(cluster, preset.cluster_name);
}

void Silicon::draw_near_cache(const FloorPlan::NearCache& cache, bool busy) const {
  const Theme& theme = canvas.theme();
  const Color color = cache.level == Level::Texture    ? theme.texture
                      : cache.level == Level::Constant ? theme.constant
                                                       : theme.accent;
  const std::string name = capitalised(level_name(preset, cache.level));
  const std::string size =
      (cache.copies > 1 ? fmt::format("{} × ", cache.copies) : "") + cache_size_text(preset, cache.level);
  canvas.box(cache.area, theme.tint(color, busy ? 0.4F : 0.2F), 3);
  if (busy) canvas.outline(cache.area, color, 3, 1.5F);
  canvas.text_if_fits(cache.area.inset(1, 0), {fmt::format("{} · {}", name, size), name, before(name, " ")},
                      {kSmallText, color, Face::Regular, Align::Centre});
}

void Silicon::draw_cache_part(const FloorPlan::ChipCache& cache, std::size_t part, std::string_view detail,
                              float share) const {
  const Theme& theme = canvas.theme();
  Rect area = cache.parts[part];
  const std::string name = cache_name(preset, cache.level);
  const std::string size = cache.parts.size() == 2 && !cache.is_narrow()
                               ? "half of " + cache_size_text(preset, cache.level)
                               : cache_size_text(preset, cache.level, cache.parts.size());
  const std::string home = cache.level == Level::L3 && !preset.floor.l3_part_name.empty()
                               ? fmt::format("{} {}", preset.floor.l3_part_name, part)
                               : "";
  canvas.card(area, theme.tint(theme.accent, 0.16F), theme.accent.faded(0.8F), corner::kCard);
  if (share > 0)
    canvas.box(Rect{area.x + 5, area.bottom() - 5, area.w - 10, 2.5F}.part(std::max(share, 0.01F)),
               theme.accent, 1);
  if (cache.is_narrow()) {
    std::vector<std::string> words;
    for (const std::string_view word : split(name, ' ')) words.emplace_back(word);
    const std::size_t bold = words.size();
    words.push_back(size);
    if (!home.empty()) words.push_back(home);
    return draw_word_column(canvas, area, words, bold, theme.accent);
  }
  area = area.inset(3, 0).with_height(30);
  const std::string_view more = home.empty() ? detail : home;
  canvas.text_if_fits(area.cut_top(16), {name, level_name(preset, cache.level), "L3"},
                      {font::kSmall, theme.accent, Face::Bold, Align::Centre});
  canvas.text_if_fits(area, {more.empty() ? size : fmt::format("{} · {}", size, more), size},
                      {font::kFine, theme.muted, Face::Regular, Align::Centre});
}

// A stack shows its layers, and a flat chip its pins.
void Silicon::draw_package(Rect area, bool busy) const {
  const Theme& theme = canvas.theme();
  const Color ground = theme.tint(theme.warning, busy ? 0.42F : 0.13F),
              edge = theme.warning.faded(busy ? 1 : 0.6F);
  if (preset.floor.stacked_memory) {
    area = {area.x, area.y + 5, area.w - 5, area.h - 5};
    for (const float lift : {5.F, 2.5F})
      canvas.card(area.moved(lift, -lift), theme.tint(theme.warning, 0.1F), edge.faded(0.7F), corner::kRow);
  } else {
    constexpr std::size_t kPins = 6;
    for (std::size_t pin = 0; pin < kPins; ++pin)
      canvas.box(area.inset(gap::kSnug, 0).column(pin, kPins, 3), edge.faded(0.7F));
    area = area.inset(0, gap::kHair);
  }
  canvas.card(area, ground, edge, corner::kRow);
  const std::string lines[] = {preset.dram.kind,
                               format_bytes(preset.dram.bytes / std::max(1U, preset.floor.memory_packages))};
  draw_word_column(canvas, area, std::span(lines).first(area.h > 44 ? 2 : 1), 1, theme.warning);
}

std::string Silicon::memory_title() const {
  return preset.host.unified_memory ? "Unified memory" : "Device memory";
}

}  // namespace warpwalk
