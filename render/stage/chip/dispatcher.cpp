#include "render/stage/chip/dispatcher.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/exec/location.h"
#include "core/narration/words.h"
#include "render/stage/chip/bar_label.h"
#include "render/stage/chip/tile.h"
#include "render/stage/parts/cells.h"

namespace warpwalk {
namespace {

constexpr std::string_view kDispatcherName = "Block dispatcher";
constexpr std::uint64_t kMostQueueCells = 128, kMostInOneRow = 24;

}  // namespace

Dispatcher::Dispatcher(const StageContext& stage, const FloorPlan& floor)
    : stage_(stage),
      floor_(floor),
      blocks_(stage.frame.plan().launch.grid.volume()),
      label_width_(std::max(kBarLabelWidth, stage.canvas.measure(kDispatcherName, kBarTitle))),
      queue_(floor.dispatcher.inset(gap::kWide, 7)) {
  queue_.cut_left(label_width_ + 14);
  if (!has_cells()) return;
  const bool one_row = blocks_ <= kMostInOneRow;
  cells_ = square_cells(one_row ? queue_.with_height(std::min(queue_.h, 36.F)) : queue_, blocks_);
  cells_.area.x = queue_.right() - cells_.area.w;
  if (one_row) cells_.gap = 4;
}

bool Dispatcher::has_cells() const { return blocks_ <= kMostQueueCells; }

Rect Dispatcher::place_of(std::uint64_t block) const {
  if (has_cells()) return cells_.cell(block);
  const float started = static_cast<float>(stage_.frame.device.blocks_started) / static_cast<float>(blocks_);
  return Rect::around(queue_.at(started, 0.8F), 6, 6);
}

void Dispatcher::draw() const {
  stage_.canvas.box(floor_.dispatcher, stage_.theme.raised, corner::kPanel);
  stage_.explain("dispatcher", 0, floor_.dispatcher, {"", "block scheduler"});
  const std::string size = extent_text(stage_.frame.plan().launch.grid);
  draw_bar_label(stage_.canvas, floor_.dispatcher, kDispatcherName,
                 fmt::format("grid of {} block{}", size, blocks_ == 1 ? "" : "s"), label_width_);
  if (has_cells())
    draw_queue_cells();
  else
    draw_queue_bar();
}

void Dispatcher::draw_queue_bar() const {
  Canvas& canvas = stage_.canvas;
  const Theme& theme = stage_.theme;
  const std::uint64_t started = stage_.frame.device.blocks_started,
                      done = stage_.frame.device.blocks_finished;
  const auto share = [&](std::uint64_t count) {
    return static_cast<float>(count) / static_cast<float>(blocks_);
  };
  Rect words = queue_;
  const Rect bar = words.cut_bottom(10, 3);
  canvas.box(bar, theme.accent, 5);
  canvas.box(bar.part(share(started)), theme.good, 5);
  canvas.box(bar.part(share(done)), theme.line, 5);
  canvas.text(words, with_commas(done) + " done", {font::kSmall, theme.muted});
  canvas.text(words, with_commas(started - done) + " running",
              {font::kSmall, theme.good, Face::Regular, Align::Centre});
  canvas.text(words, with_commas(blocks_ - started) + " waiting",
              {font::kSmall, theme.accent, Face::Regular, Align::Right});
}

void Dispatcher::draw_queue_cells() const {
  const Frame& frame = stage_.frame;
  std::vector<BlockState> states(blocks_, BlockState::Waiting);
  for (std::uint64_t turn = 0; turn < frame.device.blocks_started; ++turn)
    states[frame.plan().block_at_turn(turn)] = BlockState::Done;
  for (const auto& block : frame.blocks)
    if (block) states[*block] = BlockState::Running;
  for (std::uint64_t block = 0; block < blocks_; ++block) draw_queue_cell(block, states[block]);
}

void Dispatcher::draw_queue_cell(std::uint64_t block, BlockState state) const {
  Canvas& canvas = stage_.canvas;
  const Theme& theme = stage_.theme;
  const Frame& frame = stage_.frame;
  const Rect cell = place_of(block);
  const float radius = cell.h / 6;
  const auto draw_number = [&](Color ink, Face face) {
    if (cell.h >= 17)
      canvas.text_if_fits(cell, {std::to_string(block)},
                          {cell.h > 24 ? 13.F : 11.F, ink, face, Align::Centre});
  };
  switch (state) {
    case BlockState::Waiting:
      canvas.box(cell, theme.nth(block), radius);
      draw_number(theme.on_accent, Face::Bold);
      break;
    case BlockState::Running:
      canvas.box(cell, theme.well, radius);
      canvas.outline(cell, theme.nth(block), radius, cell.h > 12 ? 1.4F : 1);
      draw_number(theme.text, Face::Regular);
      break;
    case BlockState::Done:
      canvas.box(cell, theme.well, radius);
      if (cell.h > 9) canvas.icon(Icon::Check, cell.centre(), cell.h * 0.36F, theme.faint);
  }
  const Touch touch = stage_.touch("block", block, cell);
  if (touch.hovered || frame.block_at(frame.selection.seat) == block)
    canvas.outline(cell.inset(-gap::kHair), theme.text, radius + 2, 1);
  if (touch.clicked) stage_.send(command::GoToBlock{block});
  if (touch.hovered)
    stage_.surface.tip(
        touch, {fmt::format("Block {}. Click to go to it.", position_text(frame.plan().launch.grid, block)),
                "block"});
}

void Dispatcher::draw_flying_blocks(std::uint32_t slots) const {
  for (Seat seat; seat.multiprocessor < floor_.multiprocessors.size(); ++seat.multiprocessor) {
    for (seat.slot = 0; seat.slot < slots; ++seat.slot) {
      const auto block = stage_.frame.block_at(seat);
      const float t = block ? arrival_of(stage_, seat) : 1;
      if (t >= 1) continue;
      const TileLayout tile(floor_.multiprocessors[seat.multiprocessor], slots, stage_.frame.seating().warps);
      draw_flying_block(*block, tile.slots.cell(seat.slot), t);
    }
  }
}

void Dispatcher::draw_flying_block(std::uint64_t block, Rect slot, float t) const {
  Canvas& canvas = stage_.canvas;
  const auto above = canvas.raised();
  // Where there is room above the field, it moves sideways there and then drops into its slot.
  const Point turn{slot.centre().x, floor_.is_roomy() ? floor_.field.y : slot.centre().y};
  const Curve across = Curve::vertical(place_of(block).at(0.5F, 1), turn);
  const float sideways = std::hypot(turn.x - across.from.x, turn.y - across.from.y);
  const float down = slot.centre().y - turn.y;
  const float flown = ease(t) * (sideways + down);
  const float turned = std::min(1.F, flown / sideways);
  const Point at = across.at(turned) + Point{0, std::max(0.F, flown - sideways)};
  const Color color = stage_.theme.nth(block);
  const float side = std::clamp(slot.h * stage_.zoom, 6.F, 28.F) / stage_.zoom;
  const Rect card = Rect::around(at, side * 1.35F, side);
  // The more multiprocessors, the sooner their trails would become a tangle.
  if (!floor_.is_crowded()) {
    const Color trail = color.faded(floor_.is_roomy() ? 0.5F : 0.5F * (1 - t));
    canvas.curve(across, trail, 1.5F, turned);
    if (flown > sideways) canvas.line(turn, at, trail, 1.5F);
  }
  canvas.box(card, color, side / 5);
  canvas.text_if_fits(card, {std::to_string(block)},
                      {13 / stage_.zoom, stage_.theme.on_accent, Face::Bold, Align::Centre});
}

}  // namespace warpwalk
