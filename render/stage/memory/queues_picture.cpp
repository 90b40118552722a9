#include "render/stage/memory/queues_picture.h"

#include <fmt/core.h>

#include <map>

#include "core/base/text.h"
#include "core/narration/words.h"
#include "core/rules/banks.h"
#include "render/stage/parts/lanes.h"

namespace warpwalk {
namespace {

struct Queue {
  std::string label;
  std::map<unsigned, LaneMask> turns;
};

struct QueueWords {
  std::string turn, foot, footer;
  std::string term;  // In the glossary.
};

// A column for each queue. The first turn is at the bottom, next to what serves it.
class QueuesPicture {
 public:
  QueuesPicture(const AccessContext& context, std::span<const Queue> queues, QueueWords words)
      : context_(context),
        canvas_(context.stage.canvas),
        theme_(context.stage.theme),
        queues_(queues),
        words_(std::move(words)) {
    for (const Queue& queue : queues)
      if (!queue.turns.empty()) turns_ = std::max(turns_, queue.turns.rbegin()->first + 1);
  }

  void draw(Rect area) const {
    constexpr float kTallestTurn = 40, kFeetAndFooter = 62, kLongestWires = 170, kWidestQueue = 96;
    const float least_wires = turns_ > 16 ? 64 : 100;
    const float height =
        std::min(area.h - least_wires, kTallestTurn * static_cast<float>(turns_) + kFeetAndFooter);
    area.cut_top(std::min(area.h - height, kLongestWires));
    area.h = height;
    canvas_.text(area.cut_bottom(16, gap::kTight), words_.footer,
                 {font::kSmall, theme_.muted, Face::Regular, Align::Centre});
    area.cut_left(kTurnLabelWidth);
    area = area.with_width(std::min(area.w, kWidestQueue * static_cast<float>(queues_.size())));
    const Rect feet = area.cut_bottom(26, 5);
    const auto left_of = [](Rect part) {
      return Rect{part.x - kTurnLabelWidth, part.y, kTurnLabelWidth, part.h};
    };
    draw_turn_labels(left_of(area));
    canvas_.text(left_of(feet), words_.foot, {11.5F, context_.color});
    for (std::size_t i = 0; i < queues_.size(); ++i) {
      const Rect column = lane_cell(area, i, queues_.size());
      canvas_.box(column, theme_.raised.faded(0.55F), 3);
      draw_foot(lane_cell(feet, i, queues_.size()), i);
      draw_turns(column, queues_[i]);
    }
  }

 private:
  [[nodiscard]] Rect place_of(Rect column, unsigned turn) const {
    return column.row(turns_ - 1 - turn, turns_, turns_ > 12 ? 1 : 3);
  }

  // As many as fit, ending with the last.
  void draw_turn_labels(Rect area) const {
    const auto every = static_cast<unsigned>(std::ceil(14 / (area.h / static_cast<float>(turns_))));
    for (unsigned turn = (turns_ - 1) % every; turn < turns_; turn += every)
      canvas_.text(place_of(area, turn).with_height(13), fmt::format("{} {}", words_.turn, turn + 1),
                   {font::kFine, theme_.muted});
  }

  // With little room, "bins[12]" becomes "[12]" and then "12", at last in small type.
  void draw_foot(Rect area, std::size_t index) const {
    const std::string_view label = queues_[index].label;
    const bool used = !queues_[index].turns.empty();
    canvas_.card(area, used ? theme_.tint(context_.color, 0.22F) : theme_.well,
                 used ? context_.color : theme_.line, corner::kRow);
    const std::string_view subscript = label.substr(before(label, "[").size());
    const std::string_view bare = subscript.size() > 2 ? subscript.substr(1, subscript.size() - 2) : "";
    const Color ink = used ? context_.color : theme_.faint;
    if (!canvas_.text_if_fits(area, {label, subscript, bare},
                              {font::kFine, ink, Face::MonoBold, Align::Centre}))
      canvas_.text_if_fits(area, {bare}, {9.5F, ink, Face::Bold, Align::Centre});
    context_.stage.explain("queue", index, area, {"", words_.term});
  }

  void draw_turns(Rect column, const Queue& queue) const {
    const StageContext& stage = context_.stage;
    const float served = std::clamp(stage.progress(context_.record.when, context_.record.done), 0.F, 1.F) *
                         static_cast<float>(turns_);
    for (const auto& [turn, lanes] : queue.turns) {
      const Rect cell = place_of(column, turn);
      const Color color = turn == queue.turns.begin()->first ? context_.color : theme_.warning;
      const bool waits = static_cast<float>(turn) >= served;
      if (waits)
        canvas_.card(cell, theme_.tint(color, 0.3F), color, 3);
      else
        canvas_.box(cell, color, 3);
      const std::string who =
          lanes.count() > 1 ? fmt::format("×{}", lanes.count()) : std::to_string(lanes.lowest());
      canvas_.text_if_fits(cell, {who},
                           {font::kFine, waits ? theme_.text : theme_.on_accent, Face::Bold, Align::Centre});
      if (const Touch touch = stage.touch("turn", lanes.lowest(), cell); touch.hovered)
        stage.surface.tip(touch, {fmt::format("`{}`, for {}.", context_.location_of(lanes.lowest()).text(),
                                              lanes_text(lanes))});
      for (const unsigned lane : lanes) context_.draw_wire(lane, column.at(0.5F, 0), color);
      if (turn == queue.turns.rbegin()->first)
        canvas_.line(column.at(0.5F, 0), cell.at(0.5F, 0), color.faded(0.8F), 1.3F);
    }
  }

  const AccessContext& context_;
  Canvas& canvas_;
  const Theme& theme_;
  std::span<const Queue> queues_;
  QueueWords words_;
  unsigned turns_ = 1;
};

}  // namespace

void draw_banks(const AccessContext& context, Rect area) {
  const BankRule& rule = context.stage.frame.preset().banks;
  const Footprint& footprint = context.access.footprint;
  const BankDetail detail = bank_detail(footprint, rule, context.access.kind);
  std::vector<Queue> queues(rule.count);
  for (unsigned bank = 0; bank < rule.count; ++bank) queues[bank].label = std::to_string(bank);
  for (const unsigned lane : footprint.active)
    queues[detail.bank[lane]].turns[detail.pass[lane]] |= LaneMask::only(lane);
  const std::string footer = fmt::format("`{}` lies across {} banks, {} bytes to each in turn",
                                         context.first_location().name, rule.count, rule.interleave_bytes);
  QueuesPicture(context, queues, {"pass", "bank", footer, "shared memory bank"}).draw(area);
}

void draw_atomic_queues(const AccessContext& context, Rect area) {
  std::map<Address, Queue> by_address;
  for (const unsigned lane : context.access.footprint.active) {
    Queue& queue = by_address[context.access.footprint.address[lane]];
    if (queue.turns.empty()) queue.label = context.location_of(lane).text();
    queue.turns.emplace(queue.turns.size(), LaneMask::only(lane));
  }
  std::vector<Queue> queues;
  queues.reserve(by_address.size());
  for (auto& [address, queue] : by_address) queues.push_back(std::move(queue));
  const std::string footer = fmt::format("A queue for each element of `{}`, with the lanes that want it",
                                         context.first_location().name);
  QueuesPicture(context, queues, {"turn", "element", footer, "atomic operation"}).draw(area);
}

}  // namespace warpwalk
