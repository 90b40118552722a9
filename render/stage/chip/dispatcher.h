// The block dispatcher: its queue, and the blocks that fly from it to their slots.
#pragma once

#include "render/stage/chip/floor_plan.h"
#include "render/stage/parts/stage_context.h"

namespace warpwalk {

class Dispatcher {
 public:
  Dispatcher(const StageContext& stage, const FloorPlan& floor);
  void draw() const;
  void draw_flying_blocks(std::uint32_t slots) const;

 private:
  enum class BlockState : std::uint8_t { Waiting, Running, Done };

  [[nodiscard]] bool has_cells() const;  // A long queue is a bar instead.
  [[nodiscard]] Rect place_of(std::uint64_t block) const;
  void draw_queue_bar() const;
  void draw_queue_cells() const;
  void draw_queue_cell(std::uint64_t block, BlockState state) const;
  void draw_flying_block(std::uint64_t block, Rect slot, float t) const;

  const StageContext& stage_;
  const FloorPlan& floor_;
  std::uint64_t blocks_;
  float label_width_;
  Rect queue_;
  Grid cells_;
};

}  // namespace warpwalk
