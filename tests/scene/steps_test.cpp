// Scenes with steps, and the model of the host and its link.
#include <gtest/gtest.h>

#include "core/host/timeline.h"
#include "tests/support/refusal.h"
#include "tests/support/run_scene.h"

namespace warpwalk {
namespace {

using Call = HostCall::Kind;

// 1,000 bytes or cycles a microsecond, a latency of 10 and a launch of 4.
Preset round_numbers(std::uint32_t copy_engines) {
  Preset preset;
  preset.clock_mhz = 1000;
  preset.host = {"link", 1, 10, 4, copy_engines, 2};
  return preset;
}

TEST(HostTimeline, PageableMemoryIsSlowerAndHoldsUpTheHost) {
  HostTimeline timeline(round_numbers(1));
  timeline.copy({Call::CopyIn, "a", 1, 100'000, false});
  timeline.copy({Call::CopyIn, "b", 1, 100'000, true});
  EXPECT_EQ(timeline.calls()[0].returned, 210);
  EXPECT_EQ(timeline.calls()[1].returned, 212);
  EXPECT_EQ(timeline.calls()[1].end, 320);
}

TEST(HostTimeline, CopyEnginesDecideWhatOverlaps) {
  for (const auto& [engines, total] : {std::pair{0, 300}, {1, 200}, {2, 108}}) {
    HostTimeline timeline(round_numbers(engines));
    timeline.copy({Call::CopyIn, "a", 1, 90'000, true});
    timeline.copy({Call::CopyOut, "b", 2, 90'000, true});
    timeline.launch({Call::Launch, "k", 3}, 100'000, 1);
    EXPECT_EQ(totals_of(timeline.calls()).microseconds, total) << engines;
  }
}

TEST(HostTimeline, OnlySmallKernelsInDifferentStreamsOverlap) {
  const auto total = [](std::uint32_t second_stream, double share) {
    HostTimeline timeline(round_numbers(1));
    timeline.launch({Call::Launch, "k", 1}, 100'000, share);
    timeline.launch({Call::Launch, "k", second_stream}, 100'000, share);
    return totals_of(timeline.calls()).microseconds;
  };
  EXPECT_EQ(total(2, 0.5), 106);
  EXPECT_EQ(total(2, 1), 204);
  EXPECT_EQ(total(1, 0.5), 204);
  EXPECT_EQ(total(0, 0.5), 204);
}

TEST(HostTimeline, AWaitCoversOnlyWhatItIsOrderedAfter) {
  HostTimeline timeline(round_numbers(1));
  const auto first = timeline.launch({Call::Launch, "k", 1}, 1000, 0.1),
             unrelated = timeline.launch({Call::Launch, "k", 3}, 1, 0.1);
  timeline.record({Call::Record, "done", 1});
  timeline.wait({Call::StreamWaitsEvent, "done", 2});
  timeline.launch({Call::Launch, "k", 2}, 900'000, 0.1);
  EXPECT_FALSE(timeline.has_waited_for(first));
  timeline.wait({Call::WaitStream, "", 2});
  EXPECT_TRUE(timeline.has_waited_for(first));
  EXPECT_FALSE(timeline.has_waited_for(unrelated));
}

TEST(Steps, CopiesDominateVectorAdditionUnlessMemoryIsUnified) {
  const Scene scene = load_scene("tests/data/scenes/steps_format1.yaml");
  const test::Result discrete = test::run(scene, {"h100", Mode::Cycles}),
                     unified = test::run(scene, {"m1", Mode::Cycles});
  EXPECT_GT(totals_of(discrete.host_calls).copy_microseconds,
            0.75 * totals_of(discrete.host_calls).microseconds);
  EXPECT_EQ(totals_of(unified.host_calls).copy_microseconds, 0);
  EXPECT_EQ(discrete.numbers("c").back(), 65536);
  EXPECT_EQ(unified.numbers("c"), discrete.numbers("c"));
  EXPECT_EQ(discrete.found() + unified.found(), "");
}

// The steps start on line 5.
std::string with_steps(const std::string& steps) {
  return "source: tests/data/scenes/kernels.cu\ndefines: SCALE=1\nbuffers: {x: {count: 4, fill: 1, pinned: "
         "true}}\nsteps:\n" +
         steps;
}
const std::string kCopyIn = "- copy_in: x\n", kDouble = "- {launch: twice, grid: 1, block: 4, args: [x]}\n";

TEST(Steps, BuffersLiveAcrossLaunchesAndAnyLaunchCanBeShown) {
  const std::string yaml = with_steps(kCopyIn +
                                      "- {launch: twice, grid: 1, block: 4, args: [x], repeat: 3}\n"
                                      "- {set: x, offset: 12, fill: 50}\n" +
                                      kDouble + "show_launch: 4");
  const test::Result result = test::run_yaml(yaml);
  EXPECT_EQ(result.numbers("x"), (std::vector<double>{16, 16, 16, 100}));
  EXPECT_EQ(result.launches.size(), 4U);
  const Prepared second = test::prepare_yaml(yaml);
  EXPECT_EQ(numbers_of(second.buffers[0], second.memory), (std::vector<double>{8, 8, 8, 50}));
}

TEST(Steps, FindsMissingWaitsAndCopies) {
  const std::string async_out = "- {copy_out: x, stream: 1}\n", read = "- read: x\n";
  const struct {
    std::string steps, discrete, unified;
  } cases[] = {
      {kCopyIn + kDouble + async_out + read, "early_read 8 7", "early_read 8 7"},
      {kCopyIn + kDouble + async_out + "- wait: {stream: 1}\n" + read, "", ""},
      {kCopyIn + kDouble + async_out + "- {record: done, stream: 1}\n- wait: {event: done}\n" + read, "", ""},
      {kCopyIn + kDouble + read, "missing_copy 7 6", "early_read 7 6"},
      {kDouble + "- wait\n", "missing_copy 5", ""}};
  for (const auto& each : cases) {
    EXPECT_EQ(test::run_yaml(with_steps(each.steps), {"h100"}).found(), each.discrete) << each.steps;
    EXPECT_EQ(test::run_yaml(with_steps(each.steps), {"m1"}).found(), each.unified) << each.steps;
  }
}

TEST(Steps, RefusesStepsThatCannotBeTaken) {
  const std::pair<std::string, const char*> cases[] = {
      {kCopyIn, "at least one `launch`"},
      {"- copy_inn: x\n", "did you mean `copy_in`?"},
      {"- copy_in: y\n" + kDouble, "no buffer `y`"},
      {"- free: x\n" + kDouble, "after its `free`"},
      {"- {copy_in: x, offset: 8, bytes: 9}\n" + kDouble, "past the end"},
      {"- wait: {event: e}\n" + kDouble, "no earlier step records"},
      {kDouble + "grid: 1", "belongs in a `launch` step"}};
  for (const auto& [steps, message] : cases)
    EXPECT_TRUE(test::refuses([&] { test::run_yaml(with_steps(steps)); }, message));
}

}  // namespace
}  // namespace warpwalk
