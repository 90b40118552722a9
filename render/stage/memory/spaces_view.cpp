// A map of the spaces that a program names against the places on this GPU where they live.
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "render/stage/chip/floor_plan.h"
#include "render/stage/parts.h"

namespace warpwalk {
namespace {

struct SpaceCard {
  std::string name, scope;
  std::optional<Space> space;
  std::uint64_t requests = 0;
};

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
  const auto detail = [](std::uint64_t bytes, std::uint32_t latency) {
    return fmt::format("{} · {}", format_bytes(bytes), counted(latency, "cycle"));
  };
  if (level == Level::Register) return format_bytes(4ULL * preset.occupancy.registers) + " · no wait";
  if (level == Level::Shared) return detail(preset.occupancy.shared_bytes, preset.latency.shared);
  if (level == Level::Dram) return detail(preset.dram.bytes, preset.dram.latency);
  // Only the L1 changes with the launch, which carves shared memory out of it.
  return detail(level == Level::L1 ? frame.cache(level).bytes : spec_of(preset, level).bytes,
                spec_of(preset, level).latency);
}

}  // namespace

void draw_spaces(const Stage& stage, Rect area) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  Rect heading = area.cut_top(26, 12);
  const std::string_view label = frame.access ? "Back to the access" : "Go to the next access";
  if (stage.button("access", heading, label, !frame.access)) {
    if (!frame.access)
      stage.requests.commands.emplace_back(command::Step{Direction::Forward, StepUnit::Access});
    stage.requests.view = View::Memory;
  }
  draw_heading(stage, heading, "Memory spaces", "what a program names, and where it lives");

  using enum Counter;
  const Counters& so_far = frame.counters;
  const std::array<SpaceCard, 6> cards{{
      {"Registers", "one thread's"},
      {"Shared memory", "one block's", Space::Shared,
       so_far[SharedLoadRequests] + so_far[SharedStoreRequests] + so_far[SharedAtomicRequests]},
      {"Local memory", "one thread's", Space::Local, so_far[LocalLoadRequests] + so_far[LocalStoreRequests]},
      {"Global memory", "everyone's", Space::Global,
       so_far[GlobalLoadRequests] + so_far[GlobalStoreRequests] + so_far[GlobalAtomicRequests]},
      {"Texture memory", "all may read", Space::Texture, so_far[TextureRequests]},
      {"Constant memory", "all may read", Space::Constant, so_far[ConstantRequests]},
  }};
  const auto column = [&](std::size_t index) { return area.column(index, cards.size(), 8); };

  // Each place spans the columns of the spaces that use it.
  std::array<Rect, kLevels> places{};
  for (std::size_t i = 0; i < cards.size(); ++i) {
    for (const Level level : levels_for(frame.preset(), cards[i].space)) {
      Rect& place = places[static_cast<unsigned>(level)];
      if (place.w == 0) place.x = column(i).x;
      place.w = column(i).right() - place.x;
    }
  }
  Rect room = area;
  const Rect names = room.cut_top(76, 18);
  const std::size_t tiers = 1 + std::count_if(places.begin() + static_cast<int>(Level::Middle), places.end(),
                                              [](Rect place) { return place.w > 0; });
  std::size_t tier = 0;
  for (unsigned level = 0; level < kLevels; ++level) {
    if (level >= static_cast<unsigned>(Level::Middle) && places[level].w > 0) ++tier;
    const Rect band = room.row(tier, tiers, 8);
    places[level].y = band.centre().y - 25 + (tier == 0 ? 8 : 0);
    places[level].h = 50;
  }
  const Rect near = room.row(0, tiers, 8).inset(-8, 0);
  const Rect far = room.row(tiers - 1, tiers, 8).inset(-8, 0);
  canvas.box(near, theme.well, 9);
  canvas.box(far, theme.well, 9);
  const TextStyle region{12.5F, theme.muted};
  canvas.text({near.x + 8, near.y + 3, 60, 16}, "Close by", region);
  if (tiers > 2)
    canvas.text({area.x, near.bottom(), column(1).right() - area.x, far.y - near.bottom()},
                "On the chip, for many SMs", region);
  canvas.text(far.inset(8, 0).part(0.3F), "Off the chip, and far slower", region);

  const Access* access = frame.access ? &frame.access->accesses.front() : nullptr;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const SpaceCard& card = cards[i];
    const Color color = card.space ? color_of(theme, *card.space) : theme.good;
    const bool live = access != nullptr && card.space == access->space;
    const Rect box = names.column(i, cards.size(), 8);
    const Point home{box.centre().x,
                     places[static_cast<unsigned>(levels_for(frame.preset(), card.space).back())].y};
    canvas.line(box.at(0.5F, 1), home, color.faded(live ? 1 : 0.6F), live ? 4 : 2);
    canvas.card(box, theme.tint(color, live ? 0.3F : 0.12F), color);
    const Rect words = box.inset(5, 8);
    canvas.text_if_fits(words.row(0, 3), {card.name, card.name.substr(0, card.name.find(' '))},
                        {13, color, Face::Bold, Align::Centre});
    canvas.text_if_fits(words.row(1, 3), {card.scope, card.scope.substr(card.scope.find(' ') + 1)},
                        {12, {}, Face::Regular, Align::Centre});
    if (card.space)
      canvas.text_if_fits(words.row(2, 3), {counted(card.requests, "request"), with_commas(card.requests)},
                          {12, theme.muted, Face::Regular, Align::Centre});
    stage.explain("space", i, box, {"", card.name});
  }
  for (unsigned level = 0; level < kLevels; ++level) {
    const Rect place = places[level];
    if (place.w == 0) continue;
    const std::string name = capitalised(level_name(frame.preset(), static_cast<Level>(level)));
    canvas.card(place, theme.raised, theme.line);
    canvas.text_if_fits(place.inset(3, 7).row(0, 2), {name, name.substr(0, name.find(' '))},
                        {13, {}, Face::Bold, Align::Centre});
    const std::string detail = place_detail(frame, static_cast<Level>(level));
    canvas.text_if_fits(place.inset(3, 7).row(1, 2), {detail, detail.substr(0, detail.find(" · "))},
                        {12, theme.muted, Face::Regular, Align::Centre});
  }
}

}  // namespace warpwalk
