// Where each part of a chip lies, worked out from its preset alone.
#pragma once

#include <vector>

#include "core/exec/observer.h"
#include "core/preset/preset.h"
#include "render/canvas/geometry.h"

namespace warpwalk {

struct FloorPlan {
  struct CachePlace {
    Level level;
    Rect area;
  };

  Rect dispatcher, field, dram;
  std::vector<Rect> dies, clusters;  // Empty where the chip has only one.
  std::vector<Rect> multiprocessors;
  std::vector<CachePlace> group_caches;  // Inside a die or a cluster.
  std::vector<CachePlace> chip_caches;   // Between the field and DRAM, from the top.
  std::vector<Point> ports;              // Where wires leave the field.
  bool bypasses_caches = false;          // Global memory goes straight to DRAM.

  [[nodiscard]] std::size_t port_of(std::size_t multiprocessor) const;  // The nearest.
  [[nodiscard]] bool is_roomy() const { return multiprocessors.size() <= 4; }
  [[nodiscard]] bool is_crowded() const { return multiprocessors.size() > 16; }
};

FloorPlan plan_floor(const Preset& preset, Rect area);

}  // namespace warpwalk
