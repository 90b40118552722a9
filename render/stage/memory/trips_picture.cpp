#include "render/stage/memory/trips_picture.h"

#include "core/base/text.h"
#include "core/narration/words.h"
#include "core/session/access_cost.h"
#include "render/stage/parts/levels.h"
#include "render/stage/parts/marks.h"

namespace warpwalk {
namespace {

const Trip* furthest_trip(const IssueRecord& record, const Transaction& transaction) {
  const Trip* furthest = nullptr;
  for (const Trip& trip : record.trips) {
    const bool overlaps = trip.address < transaction.address + transaction.bytes &&
                          transaction.address < trip.address + trip.bytes;
    if (!overlaps || (trip.lanes & transaction.lanes).none()) continue;
    if (furthest == nullptr ||
        std::pair(trip.served_by, trip.done) > std::pair(furthest->served_by, furthest->done))
      furthest = &trip;
  }
  return furthest;
}

void draw_level_bar(const AccessContext& context, Rect bar, Level level) {
  const StageContext& stage = context.stage;
  const std::string name = capitalised(level_name(stage.frame.preset(), level));
  const std::string brief = name.ends_with(" L2") ? "L2" : name.substr(0, name.find_first_of(" -"));
  stage.canvas.card(bar, stage.theme.raised, stage.theme.line, corner::kCard);
  stage.canvas.text_if_fits({bar.x + 10, bar.y, kLevelLabelWidth - 12, bar.h}, {name, brief},
                            {13, context.color, Face::Bold});
  stage.explain("level", static_cast<unsigned>(level), bar,
                {"", level == Level::Dram ? "device memory" : cache_name(stage.frame.preset(), level)});
}

// What happened to a trip at a level that it reached: a word, or a sign where that has no room.
void draw_outcome(const AccessContext& context, Rect chip, const Trip& trip, Level level) {
  const Theme& theme = context.stage.theme;
  Canvas& canvas = context.stage.canvas;
  const bool served = level == trip.served_by;
  const bool waits = served && level != Level::Dram && trip.waits_for_fill;
  Color color = theme.warning;
  std::string_view word = waits ? "wait" : "miss";
  if (served && !waits) {
    color = level == Level::Dram ? context.color : theme.good;
    word = level == Level::Dram ? "read" : "hit";
    if (context.access.kind == AccessKind::Store) word = "write";
  }
  canvas.box(chip, theme.tint(color, 0.24F), corner::kRow);
  if (!canvas.text_if_fits(chip.inset(gap::kHair, 0), {waits ? "on its way" : word, word},
                           {font::kSmall, color, Face::Regular, Align::Centre}))
    canvas.icon(waits    ? Icon::Pause
                : served ? Icon::Check
                         : Icon::Cross,
                chip.centre(), std::min(8.F, chip.w * 0.7F), color);
}

}  // namespace

std::vector<PlacedTransaction> transactions_with_trips(const IssueRecord& record) {
  std::vector<PlacedTransaction> all;
  for (const Transaction& transaction : transactions_of(record))
    all.push_back({transaction, furthest_trip(record, transaction)});
  std::ranges::stable_sort(all, {}, [](const PlacedTransaction& one) { return one.transaction.address; });
  return all;
}

std::vector<Level> levels_reached(std::span<const PlacedTransaction> transactions) {
  std::vector<Level> levels;
  for (unsigned i = 0; i < kLevels; ++i) {
    const auto level = static_cast<Level>(i);
    const auto gets_there = [&](const PlacedTransaction& one) {
      return one.trip != nullptr && reaches(*one.trip, level);
    };
    if (std::ranges::any_of(transactions, gets_there)) levels.push_back(level);
  }
  return levels;
}

void draw_trips(const AccessContext& context, Rect area, std::span<const PlacedTransaction> transactions) {
  constexpr float kWidestChip = 76;
  const StageContext& stage = context.stage;
  const std::vector<Level> levels = levels_reached(transactions);
  if (levels.empty()) return;
  const float height = std::min(34.F, area.row(0, levels.size()).h * 0.6F);
  const auto bar_of = [&](Level level) {
    return area.row(std::ranges::find(levels, level) - levels.begin(), levels.size()).cut_bottom(height);
  };
  for (const auto& [transaction, trip, box] : transactions) {
    if (trip == nullptr) continue;
    const Rect wire{box.x, area.y + 2, box.w, bar_of(trip->served_by).y - area.y};
    stage.canvas.box(wire.with_width(3), stage.theme.line, 1.5F);
  }
  for (const Level level : levels) draw_level_bar(context, bar_of(level), level);
  for (const auto& [transaction, trip, box] : transactions) {
    if (trip == nullptr) continue;
    for (const Level level : levels) {
      const Rect chip = Rect{box.x, bar_of(level).y, box.w, height}.inset(0, height * 0.17F);
      if (reaches(*trip, level))
        draw_outcome(context, chip.with_width(std::min(box.w, kWidestChip)), *trip, level);
    }
    const float t = stage.progress(context.record.when, trip->done);
    if (t <= 0 || t >= 1 || stage.frame.ended()) continue;
    const Journey journey = journey_at(context.access.kind, t);
    const Point at{box.centre().x, mix(area.y + 8, bar_of(trip->served_by).y, journey.outwards)};
    draw_request(stage.canvas, at, journey, context.color, std::min(4.5F, box.w * 0.3F));
  }
}

}  // namespace warpwalk
