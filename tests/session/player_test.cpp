// The worker and the playhead, with a thread and without.
#include <gtest/gtest.h>

#include <semaphore>

#include "core/session/player.h"
#include "tests/support/walk.h"

namespace warpwalk {
namespace {

using namespace test;

TEST(Player, PlaysToTheEndAndBackOnItsThread) {
  std::counting_semaphore<> frames(0);
  Player player([&] { frames.release(); });
  double seconds = 0;
  const auto settle = [&] {
    player.tick(seconds += 0.05);
    while (!player.state().settled) {
      frames.acquire();
      player.tick(seconds);
    }
  };
  player.send(example("opening"));
  settle();
  player.set_speed(5);
  for (player.play(); player.playing();) settle();
  EXPECT_TRUE(player.frame().ended());
  for (player.play(kBack); player.playing();) settle();
  EXPECT_EQ(player.frame().now, 0U);
}

TEST(Player, NeedsNoThread) {
  Player player(nullptr);
  player.send(example("opening"));
  player.tick(0);
  EXPECT_TRUE(player.frame().survey->complete && player.frame().checks->complete);
  player.set_speed(5);
  player.play();
  for (double seconds = 0; player.playing(); seconds += 0.05) player.tick(seconds);
  EXPECT_TRUE(player.frame().ended());
}

TEST(Worker, CancellingWhileIdleStopsNoLaterWork) {
  std::counting_semaphore<> frames(0);
  Worker worker([&] { frames.release(); });
  const auto finish = [&](const Command& command) {
    worker.send(command);
    while (!worker.state().settled || worker.state().working) frames.acquire();
  };
  finish(example("opening"));
  worker.cancel();
  finish(command::Select{{.seat = {.multiprocessor = 1}}});
  ASSERT_NE(worker.state().frame->timeline, nullptr);
  EXPECT_EQ(worker.state().frame->timeline->multiprocessor, 1U);
}

}  // namespace
}  // namespace warpwalk
