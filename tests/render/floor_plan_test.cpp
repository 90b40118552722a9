// Where the parts of each chip lie.
#include <gtest/gtest.h>

#include "core/preset/load.h"
#include "render/stage/chip/floor_plan.h"

namespace warpwalk {
namespace {

TEST(FloorPlans, GiveEveryMultiprocessorItsOwnPlace) {
  for (const std::string& id : builtin_preset_ids()) {
    const Preset preset = load_preset(id);
    const FloorPlan plan = plan_floor(preset, {0, 0, 724, 447});
    ASSERT_EQ(plan.multiprocessors.size(), preset.multiprocessors) << preset.id;
    for (const Rect& tile : plan.multiprocessors) {
      EXPECT_GT(std::min(tile.w, tile.h), 6) << preset.id;
      EXPECT_TRUE(plan.field.inset(-0.1F).contains(tile.at(1, 1))) << preset.id;
      EXPECT_EQ(std::ranges::count_if(plan.multiprocessors,
                                      [&](Rect other) { return !other.within(tile).empty(); }),
                1)
          << preset.id;
    }
  }
}

}  // namespace
}  // namespace warpwalk
