// Each transaction's trip down through the caches, with a hit or a miss at each.
#pragma once

#include <span>
#include <vector>

#include "render/stage/memory/access_context.h"

namespace warpwalk {

struct PlacedTransaction {
  Transaction transaction;
  const Trip* trip = nullptr;  // The one that goes furthest for it, if any does.
  Rect box;
};

// Those of the access by address, not yet placed.
std::vector<PlacedTransaction> transactions_with_trips(const IssueRecord& record);
// Nearest first.
std::vector<Level> levels_reached(std::span<const PlacedTransaction> transactions);
// A bar for each of those levels, under the transactions' boxes.
void draw_trips(const AccessContext& context, Rect area, std::span<const PlacedTransaction> transactions);

}  // namespace warpwalk
