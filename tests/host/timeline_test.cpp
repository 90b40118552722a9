// The model of the host and its link.
#include <gtest/gtest.h>

#include <fstream>

#include "core/preset/load.h"

#include "core/host/timeline.h"

namespace warpwalk {
namespace {

using Call = HostCall::Kind;

// 1,000 bytes or cycles a microsecond, a latency of 10 and a launch of 4.
Preset round_numbers(std::uint32_t copy_engines) {
  Preset preset;
  preset.clock_mhz = 1000;
  preset.host = {.gigabytes_per_second = 1,
                 .efficiency = 1,
                 .staging_gigabytes_per_second = 1,
                 .latency_microseconds = 10,
                 .launch_microseconds = 4,
                 .copy_engines = copy_engines,
                 .concurrent_kernels = 2};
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

TEST(HostTimeline, CopiesTakeWhatTheyTookOnAnH100) {
  unsigned checked = 0;
  std::ifstream file("tests/data/hardware/link.csv");
  for (std::string what, memory, bytes, rest; std::getline(file, what, ',') &&
                                              std::getline(file, memory, ',') &&
                                              std::getline(file, bytes, ',') && std::getline(file, rest);) {
    if (!what.starts_with("copy") || std::stoull(bytes) < 65'536) continue;
    HostTimeline timeline(load_preset("h100"));
    if (what != "copy_out") timeline.copy({Call::CopyIn, "a", 1, std::stoull(bytes), memory == "pinned"});
    if (what != "copy_in") timeline.copy({Call::CopyOut, "b", 2, std::stoull(bytes), memory == "pinned"});
    EXPECT_NEAR(timeline.calls().back().end / std::stod(rest), 1, 0.25)
        << what << " " << memory << " " << bytes;
    ++checked;
  }
  EXPECT_EQ(checked, 25U);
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

TEST(HostTimes, ReadInThreeFigures) {
  const std::pair<double, const char*> cases[] = {{0, "0 ns"},       {0.177, "177 ns"}, {4.2, "4.2 µs"},
                                                  {99.96, "100 µs"}, {999.6, "1 ms"},   {13'100, "13.1 ms"},
                                                  {2e9, "2,000 s"}};
  for (const auto& [microseconds, text] : cases) EXPECT_EQ(format_microseconds(microseconds), text);
}

}  // namespace
}  // namespace warpwalk
