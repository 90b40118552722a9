// A multiprocessor as the Chip view shows it, with as much detail as its size allows.
#pragma once

#include "render/stage/parts/stage_context.h"

namespace warpwalk {

struct TileLayout {
  Rect title, body, footer;  // The title and the footer may be empty.
  Grid slots;

  TileLayout(Rect area, std::uint32_t slot_count, std::uint32_t warps);
};

void draw_tile(const StageContext& stage, Rect area, std::uint32_t multiprocessor, std::uint32_t slots);

// Apart from the rest, so that blocks can fly under it.
void draw_tile_title(const StageContext& stage, Rect area, std::uint32_t multiprocessor, std::uint32_t slots);

// From 0 to 1 while the slot's block travels from the dispatcher.
float arrival_of(const StageContext& stage, Seat seat);

}  // namespace warpwalk
