#include "render/stage/anatomy/multiprocessor_diagram.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "render/stage/parts/levels.h"
#include "render/stage/parts/marks.h"
#include "render/stage/parts/unit_banks.h"

namespace warpwalk {
namespace {

bool always_lit(const UnitBank& /*bank*/, Rect /*place*/) { return true; }

void draw_strip(Canvas& canvas, Rect area, Color color, std::initializer_list<std::string_view> wordings) {
  canvas.box(area, canvas.theme().tint(color, 0.24F), corner::kRow);
  canvas.text_if_fits(area.inset(3, 0), wordings, {font::kFine, color, Face::Bold, Align::Centre});
}

void draw_partition(Canvas& canvas, Rect area, const Preset& preset, std::uint32_t number,
                    const UnitBanks& banks) {
  const Theme& theme = canvas.theme();
  const std::uint32_t partitions = preset.multiprocessor.schedulers;
  canvas.card(area, theme.panel, theme.line, corner::kCard);
  area = area.inset(gap::kTight);
  const std::string slots = counted(divide_up(preset.occupancy.warp_slots, partitions), "warp");
  const std::string name = fmt::format("{} {}", partition_name(preset), number);
  const std::string registers =
      size_text(preset, "occupancy.registers", 4ULL * preset.occupancy.registers / partitions);
  draw_strip(canvas, area.cut_top(19, 3), theme.text, {name + " · " + slots, name, slots});
  draw_strip(canvas, area.cut_top(19, 3), theme.accent, {"Registers · " + registers, registers});
  draw_partition_banks(canvas, area, banks.of_partition, always_lit);
}

void draw_partitions(Canvas& canvas, Rect area, const Preset& preset, const UnitBanks& banks) {
  const std::uint32_t count = preset.multiprocessor.schedulers,
                      units = preset.pairs_compute_units && count % 2 == 0 ? 2 : 1;
  const Grid all = Grid::filled(area, count, 1.05F, 5);
  for (std::uint32_t unit = 0; unit < units; ++unit) {
    Grid grid = all;
    if (units > 1) {
      Rect place = all.rows > 1 ? area.row(unit, units, 5) : area.column(unit, units, gap::kUsual);
      canvas.text(place.cut_top(15, gap::kHair).inset(3, 0), fmt::format("Compute unit {}", unit),
                  {font::kFine, canvas.theme().muted, Face::Bold});
      grid = {place, count / units, 1, 5};
    }
    for (std::uint32_t i = 0; i < count / units; ++i)
      draw_partition(canvas, grid.cell(i), preset, unit * count / units + i, banks);
  }
}

void draw_own_stores(Canvas& canvas, Rect& area, const Preset& preset) {
  struct Store {
    std::string name, size;
    Color color;
  };
  const Theme& theme = canvas.theme();
  const MemorySpec& memory = preset.memory;
  const std::string pool = pool_text(preset);
  const bool is_split = memory.pool_bytes != 0;
  std::vector<Store> stores{{"Shared memory",
                             (is_split ? "up to " : "") +
                                 size_text(preset, "occupancy.shared_bytes", preset.occupancy.shared_bytes),
                             theme.shared}};
  for (const auto& [level, color] : {std::pair{Level::L1, theme.accent},
                                     {Level::Texture, theme.texture},
                                     {Level::Constant, theme.constant}})
    if (const std::uint64_t bytes = spec_of(preset, level).bytes; bytes != 0)
      stores.push_back({cache_name(preset, level),
                        is_split && level == Level::L1 ? "the rest" : near_size_text(preset, level, bytes),
                        color});
  if (!pool.empty()) {
    Rect bracket = area.cut_bottom(13, gap::kHair);
    bracket.w =
        bracket.column(std::min<std::size_t>(1, stores.size() - 1), stores.size(), gap::kTight).right() -
        bracket.x;
    draw_bracket(canvas, bracket, preset.floor.stores_on_demand ? "one store with the registers" : pool);
  }
  const Rect row = area.cut_bottom(38, 5);
  for (std::size_t i = 0; i < stores.size(); ++i) {
    const Rect place = row.column(i, stores.size(), gap::kTight);
    const auto& [name, size, color] = stores[i];
    canvas.card(place, theme.tint(color, 0.2F), color.faded(0.8F), 5);
    canvas.text_if_fits(place.inset(gap::kHair, 3).row(0, 2), {name, name.substr(0, name.find(' '))},
                        {font::kFine, color, Face::Bold, Align::Centre});
    canvas.text_if_fits(place.inset(gap::kHair, 3).row(1, 2), {size},
                        {font::kFine, theme.muted, Face::Regular, Align::Centre});
  }
}

}  // namespace

void draw_multiprocessor_diagram(Canvas& canvas, Rect area, const Preset& preset) {
  const Theme& theme = canvas.theme();
  const UnitBanks banks(preset);
  canvas.card(area, theme.raised, theme.faint, corner::kPanel);
  area = area.inset(gap::kUsual);
  Rect heading = area.cut_top(tall::kRow, 5).inset(3, 0);
  heading.cut_left(canvas.text(heading, "One SM", {font::kLead, {}, Face::Bold}), 10);
  canvas.text_if_fits(
      heading.moved(0, 1),
      {fmt::format("warps of {} · {}{} MHz", preset.multiprocessor.warp_width,
                   preset.source_of("clock_mhz") == kEstimate ? "~" : "", with_commas(preset.clock_mhz))},
      {font::kSmall, theme.muted});
  if (preset.floor.one_scheduler)
    draw_strip(
        canvas, area.cut_top(19, 5), theme.text,
        {fmt::format("One scheduler visits one {} in each cycle",
                     preset.floor.partition_name.empty() ? "partition" : preset.floor.partition_name)});
  draw_own_stores(canvas, area, preset);
  if (!banks.shared.empty())
    draw_bank_row(canvas, area.cut_bottom(tall::kField, 5), banks.shared, always_lit);
  draw_partitions(canvas, area, preset, banks);
}

}  // namespace warpwalk
