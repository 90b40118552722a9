// Accesses that take turns: lanes at the banks of shared memory, and atomics at their addresses.
#include <map>

#include "core/rules/banks.h"
#include "render/stage/memory/access_parts.h"

namespace warpwalk {
namespace {

struct Queue {
  std::string label;
  std::map<unsigned, LaneMask> turns;
};

void draw_queues(const AccessScene& scene, Rect area, const std::vector<Queue>& queues,
                 std::string_view turn_word, std::string_view footer, const std::string& term) {
  const Stage& stage = scene.stage;
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  unsigned turns = 1;
  for (const Queue& queue : queues)
    if (!queue.turns.empty()) turns = std::max(turns, queue.turns.rbegin()->first + 1);
  const float needed = std::min(area.h - (turns > 16 ? 64 : 100), 40 * static_cast<float>(turns) + 62);
  area.cut_top(std::min(area.h - needed, 170.F));
  area.h = needed;
  canvas.text(area.cut_bottom(16, 4), footer, {12.5F, theme.muted, Face::Regular, Align::Centre});
  Rect labels = area.cut_left(kTurnLabelWidth);
  area = area.with_width(std::min(area.w, 96 * static_cast<float>(queues.size())));
  labels.x = area.x - labels.w;
  const Rect feet = area.cut_bottom(26, 5);
  labels.h = area.h;
  const float gap = turns > 12 ? 1 : 3;
  const float served =
      std::clamp(stage.progress(scene.record.when, scene.record.done), 0.F, 1.F) * static_cast<float>(turns);
  // The first turn is at the bottom, next to what serves it.
  const auto row_of = [&](Rect column, unsigned turn) { return column.row(turns - 1 - turn, turns, gap); };
  const auto every = static_cast<unsigned>(std::ceil(14 / (area.h / static_cast<float>(turns))));
  for (unsigned turn = (turns - 1) % every; turn < turns; turn += every)
    canvas.text(row_of(labels, turn).with_height(13), fmt::format("{} {}", turn_word, turn + 1),
                {11.5F, theme.muted});
  for (std::size_t i = 0; i < queues.size(); ++i) {
    const Queue& queue = queues[i];
    const Rect column = lane_cell(area, i, queues.size());
    const Rect foot = lane_cell(feet, i, queues.size());
    const bool clash = queue.turns.size() > 1;
    canvas.box(column, theme.raised.faded(0.55F), 3);
    canvas.card(foot, queue.turns.empty() ? theme.well : theme.tint(scene.color, 0.22F),
                queue.turns.empty() ? theme.line : scene.color, 4);
    const std::string subscript = queue.label.substr(std::min(queue.label.find('['), queue.label.size()));
    canvas.text_if_fits(
        foot, {queue.label, subscript, subscript.size() > 2 ? subscript.substr(1, subscript.size() - 2) : ""},
        {11.5F, queue.turns.empty() ? theme.faint : scene.color, Face::MonoBold, Align::Centre});
    stage.explain("queue", i, foot, {"", term});
    for (const auto& [turn, lanes] : queue.turns) {
      const Rect cell = row_of(column, turn);
      const Color color = clash && turn != queue.turns.begin()->first ? theme.warning : scene.color;
      const bool waits = static_cast<float>(turn) >= served;
      if (waits)
        canvas.card(cell, theme.tint(color, 0.3F), color, 3);
      else
        canvas.box(cell, color, 3);
      const std::string first = std::to_string(lanes.lowest());
      canvas.text_if_fits(cell, {lanes.count() > 1 ? fmt::format("×{}", lanes.count()) : first},
                          {11.5F, waits ? theme.text : theme.on_accent, Face::Bold, Align::Centre});
      const Touch touch = stage.touch("turn", lanes.lowest(), cell);
      if (touch.hovered)
        stage.ui.tip(touch, {fmt::format("`{}`, for {}.", scene.location_of(lanes.lowest()).text(),
                                         lanes_text(lanes))});
      for (const unsigned lane : lanes) scene.draw_wire(lane, column.at(0.5F, 0), color);
      if (turn == queue.turns.rbegin()->first)
        canvas.line(column.at(0.5F, 0), cell.at(0.5F, 0), color.faded(0.8F), 1.3F);
    }
  }
}

}  // namespace

void draw_banks(const AccessScene& scene, Rect area) {
  const BankRule& rule = scene.stage.frame.preset().banks;
  const Footprint& footprint = scene.access.footprint;
  const BankDetail detail = bank_detail(footprint, rule, scene.access.kind);
  std::vector<Queue> queues(rule.count);
  for (unsigned bank = 0; bank < rule.count; ++bank) queues[bank].label = std::to_string(bank);
  for (const unsigned lane : footprint.active)
    queues[detail.bank[lane]].turns[detail.pass[lane]] |= LaneMask::only(lane);
  draw_queues(
      scene, area, queues, "pass",
      fmt::format("`{}` lies across {} banks, {} bytes to each in turn",
                  scene.location_of(footprint.active.lowest()).name, rule.count, rule.interleave_bytes),
      "shared memory bank");
}

void draw_atomic_queues(const AccessScene& scene, Rect area) {
  std::map<Address, Queue> by_address;
  for (const unsigned lane : scene.access.footprint.active) {
    Queue& queue = by_address[scene.access.footprint.address[lane]];
    if (queue.turns.empty()) queue.label = scene.location_of(lane).text();
    queue.turns.emplace(queue.turns.size(), LaneMask::only(lane));
  }
  std::vector<Queue> queues;
  queues.reserve(by_address.size());
  for (auto& [address, queue] : by_address) queues.push_back(std::move(queue));
  draw_queues(scene, area, queues, "turn",
              fmt::format("A queue for each element of `{}`, with the lanes that want it",
                          scene.location_of(scene.access.footprint.active.lowest()).name),
              "atomic operation");
}

}  // namespace warpwalk
