// Each way in which the engine uses several threads, for ThreadSanitizer to watch.
#include <gtest/gtest.h>

#include <random>
#include <thread>

#include "core/base/cow.h"
#include "core/compare/trials.h"
#include "core/narration/caption.h"
#include "core/preset/load.h"
#include "core/session/player.h"
#include "tests/support/run_scene.h"
#include "tests/support/walk.h"

namespace warpwalk {
namespace {

TEST(Threads, AValueIsEditedInPlaceOnceAnotherThreadHasReadAndDroppedItsCopy) {
  Cow<int> value(1);
  const int* const place = &*value;
  int seen = 0;
  std::jthread reader([&seen, copy = std::optional(value)]() mutable {
    seen = **copy;
    copy.reset();
  });
  while (value.owners() > 1) std::this_thread::yield();
  value.edit() = 2;
  EXPECT_EQ(seen, 1);
  EXPECT_EQ(&*value, place);
}

// The window reads each frame, and drops it, while the worker goes on from the same pages.
TEST(Threads, FramesStayAsTheyWereWhileTheWorkerGoesOn) {
  constexpr Cycle kLastCycle = 800;
  Player player([] {});
  std::mt19937 random(1);
  std::map<Cycle, std::vector<double>> results;
  player.send(test::example("tiles"));
  for (int turn = 0; turn < 60; ++turn) {
    player.follow_data(turn % 20 > 9);
    player.send(command::Seek{random() % 8 * kLastCycle / 7});
    do {
      player.tick(turn);
      const Frame& frame = player.frame();
      if (!frame.loaded) continue;
      EXPECT_FALSE(caption(frame, frame.data ? View::Data : View::Chip).empty());
      const std::vector<double> numbers =
          numbers_of(*find_buffer(frame.loaded->buffers, "c"), frame.device.memory);
      ASSERT_EQ(results.try_emplace(frame.now, numbers).first->second, numbers) << frame.now;
      std::this_thread::yield();
    } while (!player.state().settled);
  }
  EXPECT_GE(results.size(), 8U);
}

TEST(Threads, BlocksOnSeveralCoresAndTheCheckBesideGiveWhatOneThreadDoes) {
  const Scene scene = parse_scene(R"(
language: cuda
code: |
  __global__ void k(int* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < 40; ++k) out[i] += i ^ k;
  }
grid: 96
block: 64
args: {out: {count: 6144}}
)",
                                  "scene.yaml");
  const auto result_of = [&](const RunOptions& options) {
    return test::Result{run_scene(scene, load_preset("toy"), {}, options)}.numbers("out");
  };
  const std::vector<double> alone = result_of({.mode = Mode::Values, .cores = 1});
  EXPECT_EQ(result_of({.mode = Mode::Values, .cores = 3}), alone);
  EXPECT_EQ(result_of({.cores = 3, .checks_beside = true}), alone);
}

TEST(Threads, TrialsSideBySideGiveWhatTheyDoInTurn) {
  const std::vector scenes{load_scene("assets/examples/banks.yaml"),
                           load_scene("assets/examples/coalescing.yaml")};
  const std::vector<Trial> trials =
      cross_trials(scenes, std::vector{load_preset("toy"), load_preset("c2050")});
  const std::vector<TrialResult> together = run_trials(trials, {.threads = 3}),
                                 in_turn = run_trials(trials, {.threads = 1});
  for (std::size_t index = 0; index < trials.size(); ++index) {
    EXPECT_TRUE(together[index].ran());
    EXPECT_EQ(together[index].cycles, in_turn[index].cycles);
  }
}

}  // namespace
}  // namespace warpwalk
