#include "render/stage/memory/spaces_view.h"

#include <fmt/core.h>

#include <map>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/narration/words.h"
#include "render/stage/parts/levels.h"
#include "render/stage/parts/looks.h"
#include "render/stage/parts/marks.h"

namespace warpwalk {
namespace {

constexpr float kSpaceGap = 8;

struct SpaceCard {
  std::string name, scope;
  std::optional<Space> space;  // Registers are in none.
  std::uint64_t requests = 0;
};

std::vector<SpaceCard> space_cards(const Counters& so_far) {
  using enum Counter;
  return {
      {"Registers", "one thread's"},
      {"Shared memory", "one block's", Space::Shared,
       so_far[SharedLoadRequests] + so_far[SharedStoreRequests] + so_far[SharedAtomicRequests]},
      {"Local memory", "one thread's", Space::Local, so_far[LocalLoadRequests] + so_far[LocalStoreRequests]},
      {"Global memory", "everyone's", Space::Global,
       so_far[GlobalLoadRequests] + so_far[GlobalStoreRequests] + so_far[GlobalAtomicRequests]},
      {"Texture memory", "all may read", Space::Texture, so_far[TextureRequests]},
      {"Constant memory", "all may read", Space::Constant, so_far[ConstantRequests]},
  };
}

// The places that an access to the space may reach, nearest first. The last is its home.
std::vector<Level> levels_for(const Preset& preset, std::optional<Space> space) {
  if (!space) return {Level::Register};
  if (space == Space::Shared) return {Level::Shared};
  const MemorySpec& memory = preset.memory;
  std::vector<Level> levels;
  const auto add = [&](Level level, bool serves) {
    if (serves && spec_of(preset, level).bytes != 0) levels.push_back(level);
  };
  add(Level::Constant, space == Space::Constant);
  add(Level::Texture, space == Space::Texture);
  add(Level::L1, levels.empty() && (space != Space::Global || memory.l1_caches_global));
  for (const Level level : {Level::Middle, Level::L2, Level::L3})
    add(level, memory.l2_caches_global || space == Space::Texture);
  levels.push_back(Level::Dram);
  return levels;
}

std::string place_detail(const Frame& frame, Level level) {
  const Preset& preset = frame.preset();
  const auto detail = [](const std::string& size, std::uint32_t latency) {
    return fmt::format("{} · {}", size, counted(latency, "cycle"));
  };
  if (level == Level::Register)
    return size_text(preset, "occupancy.registers", 4ULL * preset.occupancy.registers) + " · no wait";
  if (level == Level::Dram) return detail(format_bytes(preset.dram.bytes), preset.dram.latency);
  // These two change with the launch, where they split one pool.
  if (level == Level::Shared)
    return detail(size_text(preset, "occupancy.shared_bytes", frame.plan().occupancy.carve_out),
                  preset.latency.shared);
  return detail(level == Level::L1 ? near_size_text(preset, level, frame.cache(level).bytes)
                                   : cache_size_text(preset, level),
                spec_of(preset, level).latency);
}

// The levels lie in tiers: first all those of one multiprocessor, and then one for each of the others.
struct SpacesLayout {
  std::map<Level, Rect> places;
  Grid tiers;
};

// Each level spans the columns of the spaces that use it.
SpacesLayout lay_out_levels(const Preset& preset, std::span<const SpaceCard> cards, Rect area) {
  constexpr float kHeight = 54;
  std::map<Level, Rect> places;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Rect column = area.column(i, cards.size(), kSpaceGap);
    for (const Level level : levels_for(preset, cards[i].space)) {
      Rect& place = places.try_emplace(level, column).first->second;
      place.w = column.right() - place.x;
    }
  }
  const std::size_t further = std::distance(places.lower_bound(Level::Middle), places.end());
  const Grid tiers{area, 1, 1 + further, kSpaceGap};
  std::size_t tier = 0;
  for (auto& [level, place] : places) {
    if (level >= Level::Middle) ++tier;
    const float under_label = tier == 0 ? 8 : 0;
    place = {place.x, tiers.cell(tier).with_height(kHeight).y + under_label, place.w, kHeight};
  }
  return {places, tiers};
}

void draw_tiers(const StageContext& stage, const Grid& tiers) {
  const Rect near = tiers.cell(0).inset(-gap::kUsual, 0),
             far = tiers.cell(tiers.rows - 1).inset(-gap::kUsual, 0);
  stage.canvas.box(near, stage.theme.well, 9);
  stage.canvas.box(far, stage.theme.well, 9);
  const TextStyle style{font::kSmall, stage.theme.muted};
  stage.canvas.text({near.x + 8, near.y + 3, 60, 16}, "Close by", style);
  const Rect between{tiers.area.x, near.bottom(), tiers.area.w, far.y - near.bottom()};
  if (tiers.rows > 2) stage.canvas.text(between.column(0, 3, kSpaceGap), "On the chip, for many SMs", style);
  stage.canvas.text(far.inset(gap::kUsual, 0).part(0.3F), "Off the chip, and far slower", style);
}

// With a line down to its home. The space of the selected warp's last access stands out.
void draw_space_card(const StageContext& stage, Rect box, const SpaceCard& card, float home_y) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Color color = card.space ? color_of(theme, *card.space) : theme.good;
  const bool live = stage.frame.access && card.space == stage.frame.access->accesses.front().space;
  canvas.line(box.at(0.5F, 1), {box.centre().x, home_y}, color.faded(live ? 1 : 0.6F), live ? 4 : 2);
  canvas.card(box, theme.tint(color, live ? 0.3F : 0.12F), color);
  const Rect words = box.inset(5, gap::kUsual);
  canvas.text_if_fits(words.row(0, 3), {card.name, before(card.name, " ")},
                      {font::kBody, color, Face::Bold, Align::Centre});
  canvas.text_if_fits(words.row(1, 3), {card.scope, card.scope.substr(card.scope.find(' ') + 1)},
                      {font::kSmall, {}, Face::Regular, Align::Centre});
  if (card.space)
    canvas.text_if_fits(words.row(2, 3), {counted(card.requests, "request"), with_commas(card.requests)},
                        {font::kSmall, theme.muted, Face::Regular, Align::Centre});
}

void draw_level_card(const StageContext& stage, Rect box, Level level) {
  const std::string name = capitalised(level_name(stage.frame.preset(), level));
  const std::string detail = place_detail(stage.frame, level);
  const Rect words = box.inset(3, 7);
  const bool wide = box.w > 200;
  stage.canvas.card(box, stage.theme.raised, stage.theme.line);
  stage.canvas.text_if_fits(words.row(0, 2), {name, before(name, " ")},
                            {wide ? 16.F : 13, {}, Face::Bold, Align::Centre});
  stage.canvas.text_if_fits(words.row(1, 2), {detail, after(detail, " · ")},
                            {wide ? 14.F : 12, stage.theme.muted, Face::Regular, Align::Centre});
}

void draw_spaces_heading(const StageContext& stage, Rect area) {
  const bool has_access = stage.frame.access != nullptr;
  if (stage.button("access", area, has_access ? "Back to the access" : "Go to the next access",
                   has_access ? Emphasis::Plain : Emphasis::Strong)) {
    if (!has_access) stage.send(command::Step{Direction::Forward, StepUnit::Access});
    stage.go_to(View::Memory);
  }
  draw_heading(stage.canvas, area, "Memory spaces", "what a program names, and where it lives");
}

}  // namespace

void draw_spaces_view(const StageContext& stage, Rect area) {
  const Preset& preset = stage.frame.preset();
  draw_spaces_heading(stage, area.cut_top(kHeadingHeight, gap::kWide));
  const std::vector<SpaceCard> cards = space_cards(stage.frame.counters);
  const Rect names = area.cut_top(76, 18);
  const SpacesLayout layout = lay_out_levels(preset, cards, area);
  draw_tiers(stage, layout.tiers);
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Rect box = names.column(i, cards.size(), kSpaceGap);
    draw_space_card(stage, box, cards[i], layout.places.at(levels_for(preset, cards[i].space).back()).y);
    stage.explain("space", i, box, {"", cards[i].name});
  }
  for (const auto& [level, place] : layout.places) draw_level_card(stage, place, level);
  if (const std::string pool = pool_text(preset); !pool.empty() && layout.places.contains(Level::L1)) {
    const Rect first = layout.places.at(preset.floor.stores_on_demand ? Level::Register : Level::Shared);
    draw_bracket(stage.canvas,
                 {first.x, first.bottom() + 1, layout.places.at(Level::L1).right() - first.x, 13}, pool);
  }
}

}  // namespace warpwalk
