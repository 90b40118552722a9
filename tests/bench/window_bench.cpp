// How quickly the window draws and travels in time. Run it from the project's root.
#include <benchmark/benchmark.h>

#include <ctime>
#include <random>

#include "app/window/export.h"
#include "core/session/session.h"
#include "render/gl/offscreen.h"

namespace warpwalk {
namespace {

void open_part_way(Workbench& workbench, const std::string& file) {
  workbench.desk.open(command::Open{file});
  workbench.desk.tick(0);
  workbench.desk.send(command::Seek{workbench.desk.frame().last_cycle() / 3});
  settled_picture(workbench, {});
}

void build_frame_of_full_h100(benchmark::State& state) {
  static Workbench workbench;
  if (!workbench.desk.frame().loaded) open_part_way(workbench, "tests/bench/full_chip.yaml");
  for ([[maybe_unused]] auto _ : state)
    state.counters["shapes"] = static_cast<double>(workbench.draw({}, {1920, 1080}).shapes.size());
}
BENCHMARK(build_frame_of_full_h100)->Unit(benchmark::kMillisecond);

// Reading the pixels back stands in for showing them.
void play_toy_with_gl(benchmark::State& state) {
  Workbench workbench;
  open_part_way(workbench, "opening");
  Offscreen offscreen(workbench.fonts());
  const Viewport viewport{static_cast<float>(state.range(0)), static_cast<float>(state.range(0)) * 9 / 16};
  offscreen.painter().capture(workbench.draw({}, viewport));  // The driver compiles its shaders.
  Input input;
  for ([[maybe_unused]] auto _ : state) {
    if (!workbench.desk.player.playing()) workbench.desk.player.play();
    input.seconds += 1.0 / 30;
    benchmark::DoNotOptimize(offscreen.painter().capture(workbench.draw(input, viewport)));
  }
  state.counters["fps"] = {static_cast<double>(state.iterations()), benchmark::Counter::kIsRate};
}
BENCHMARK(play_toy_with_gl)
    ->Arg(1600)
    ->Arg(1920)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(60)
    ->UseRealTime()
    ->MeasureProcessCPUTime();

enum class Move : std::uint8_t { Seek, BackOneCycle, BackOneInstruction, BackAfterPause };

Session& surveyed_matmul() {
  static Session session;
  if (!session.frame()->loaded)
    session.apply(command::Open{.file = "tests/bench/matmul.yaml", .build = Build::Optimised});
  while (!session.frame()->survey->complete)
    for (int slice = 0; slice < 100; ++slice) session.work();
  return session;
}

// Times are CPU time, from the command to the frame. Steps come in runs of ten from a random cycle.
void travel_in_matmul(benchmark::State& state, Move move) {
  Session& session = surveyed_matmul();
  std::mt19937_64 random(1);
  const Cycle cycles = session.frame()->survey->cycles;
  const command::Step step{Direction::Back,
                           move == Move::BackOneCycle ? StepUnit::Cycles : StepUnit::Instruction};
  std::vector<double> times;
  for ([[maybe_unused]] auto _ : state) {
    const Command seek = command::Seek{random() % cycles};
    if (move != Move::Seek && times.size() % 10 == 0) session.apply(seek);
    benchmark::DoNotOptimize(session.frame());
    while (move == Move::BackAfterPause && session.history().is_scouting()) session.work();
    const std::clock_t start = std::clock();
    session.apply(move == Move::Seek ? seek : step);
    benchmark::DoNotOptimize(session.frame());
    times.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    state.SetIterationTime(times.back());
  }
  std::ranges::sort(times);
  state.counters["p95_ms"] = 1000 * times[times.size() * 95 / 100 - 1];
  state.counters["checkpoint_MB"] = static_cast<double>(session.history().bytes_held() >> 20);
}

void forty_moves(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(40)->UseManualTime()->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(travel_in_matmul, seek, Move::Seek)->Apply(forty_moves);
BENCHMARK_CAPTURE(travel_in_matmul, back_one_cycle, Move::BackOneCycle)->Apply(forty_moves);
BENCHMARK_CAPTURE(travel_in_matmul, back_one_instruction, Move::BackOneInstruction)->Apply(forty_moves);
BENCHMARK_CAPTURE(travel_in_matmul, back_after_pause, Move::BackAfterPause)->Apply(forty_moves);

}  // namespace
}  // namespace warpwalk
