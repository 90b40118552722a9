// Random kernels full of branches, loops, early exits, calls and memory, against a one-thread-at-a-time
// reference.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "tests/support/run_ptx.h"

namespace warpwalk::test {
namespace {

constexpr unsigned kValues = 4, kWordsEach = 8;

struct Thread {
  std::array<std::uint32_t, kValues> value;
  std::array<std::uint32_t, kWordsEach> memory{};
  bool exited = false;
  unsigned breaks = 0;
};

struct Piece {
  std::string ptx;
  std::function<void(Thread&)> act;
};

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  Piece block(unsigned depth, const std::string& loop_exit) {
    std::vector<Piece> parts;
    std::string ptx;
    for (unsigned count = 1 + pick(5); count-- > 0;)
      ptx += parts.emplace_back(statement(depth, loop_exit)).ptx + "\n";
    return {ptx, [parts](Thread& thread) {
              for (const Piece& part : parts)
                if (!thread.exited && thread.breaks == 0) part.act(thread);
            }};
  }

 private:
  unsigned pick(unsigned bound) { return random_() % bound; }

  Piece statement(unsigned depth, const std::string& loop_exit) {
    const unsigned a = pick(kValues), b = pick(kValues), c = pick(kValues), word = pick(kWordsEach),
                   bit = 1U << pick(4), n = ++labels_;
    const std::string test = fmt::format("and.b32 %r8, %r{}, {}; setp.ne.u32 %p0, %r8, 0; ", 2 + a, bit);
    const auto holds = [=](const Thread& thread) { return (thread.value[a] & bit) != 0; };
    switch (pick(depth < 3 ? 12 : 8)) {
      case 0:
        return {fmt::format("mad.lo.u32 %r{}, %r{}, 5, %r{};", 2 + a, 2 + b, 2 + c),
                [=](Thread& t) { t.value[a] = 5 * t.value[b] + t.value[c]; }};
      case 1:
        return {fmt::format("shr.u32 %r9, %r{}, 3; xor.b32 %r{}, %r9, %r{};", 2 + b, 2 + a, 2 + c),
                [=](Thread& t) { t.value[a] = t.value[b] >> 3 ^ t.value[c]; }};
      case 2:
        return {fmt::format("st.global.u32 [%mine+{}], %r{};", 4 * word, 2 + a),
                [=](Thread& t) { t.memory[word] = t.value[a]; }};
      case 3:
        return {
            fmt::format("ld.global.u32 %r10, [%mine+{}]; add.u32 %r{}, %r{}, %r10;", 4 * word, 2 + a, 2 + b),
            [=](Thread& t) { t.value[a] = t.value[b] + t.memory[word]; }};
      case 4:
        return {fmt::format("and.b32 %r9, %r{}, 7; mad.wide.u32 %d1, %r9, 4, %mine; st.u32 [%d1], %r{};",
                            2 + a, 2 + b),
                [=](Thread& t) { t.memory[t.value[a] % 8] = t.value[b]; }};
      case 5:
        return {test + fmt::format("@%p0 add.u32 %r{0}, %r{0}, 3;", 2 + b),
                [=](Thread& t) { t.value[b] += holds(t) ? 3 : 0; }};
      case 6:
        return {fmt::format("{{ .param .b32 x; .param .b32 y; and.b32 %r9, %r{}, 3; st.param.b32 [x], %r9; "
                            "call (y), triangle, (x); ld.param.b32 %r{}, [y]; }}",
                            2 + a, 2 + b),
                [=](Thread& t) { t.value[b] = t.value[a] % 4 * (t.value[a] % 4 + 1) / 2; }};
      case 7:
        if (!loop_exit.empty() && pick(2) == 0)
          return {test + "@%p0 bra " + loop_exit + ";", [=](Thread& t) { t.breaks = holds(t); }};
        return {fmt::format("rem.u32 %r8, %r{}, 13; setp.eq.u32 %p0, %r8, 5; @%p0 bra done;", 2 + a),
                [=](Thread& t) { t.exited = t.value[a] % 13 == 5; }};
      case 8:
      case 9: {
        const Piece taken = block(depth + 1, loop_exit), other = block(depth + 1, loop_exit);
        return {test + fmt::format("@%p0 bra then{0}; {1} bra end{0}; then{0}: {2} end{0}:", n, other.ptx,
                                   taken.ptx),
                [=](Thread& t) { (holds(t) ? taken : other).act(t); }};
      }
      default: {
        const Piece body = block(depth + 1, fmt::format("end{}", n));
        return {fmt::format("and.b32 %r{0}, %r{1}, 3; top{2}: {3} setp.ne.u32 %p1, %r{0}, 0; sub.u32 %r{0}, "
                            "%r{0}, 1; @%p1 bra top{2}; end{2}:",
                            11 + depth, 2 + a, n, body.ptx),
                [=](Thread& t) {
                  for (unsigned turns = t.value[a] % 4 + 1; turns-- > 0 && t.breaks == 0;) body.act(t);
                  t.breaks = 0;
                }};
      }
    }
  }

  std::mt19937 random_;
  unsigned labels_ = 0;
};

struct Sample {
  std::string ptx;
  std::vector<std::uint32_t> expected;
};

Sample random_sample(unsigned seed, unsigned threads) {
  Generator generator(seed);
  const Piece first = generator.block(0, ""), second = generator.block(0, "");
  Sample sample{R"(.func (.param .b32 sum) triangle(.param .b32 n) { .reg .b32 %n, %s; .reg .pred %z;
                     ld.param.b32 %n, [n]; mov.b32 %s, 0; setp.eq.u32 %z, %n, 0; @%z bra out;
                     { .param .b32 x; .param .b32 y; sub.u32 %s, %n, 1; st.param.b32 [x], %s; call (y), triangle, (x); ld.param.b32 %s, [y]; }
                     out: add.u32 %s, %s, %n; st.param.b32 [sum], %s; ret; })" +
                ptx_kernel("mad.wide.u32 %mine, %t, 32, %out; mov.u32 %r2, %t; mul.lo.u32 %r3, %t, 77; "
                           "shr.u32 %r4, %t, 2; mov.u32 %r5, 9;\n" +
                           first.ptx + "bar.sync 0;\n" + second.ptx +
                           "st.global.v4.u32 [%mine], {%r2, %r3, %r4, %r5}; done:")};
  for (std::uint32_t number = 0; number < threads; ++number) {
    Thread thread{{number, 77 * number, number >> 2, 9}};
    first.act(thread);
    second.act(thread);
    if (!thread.exited) std::ranges::copy(thread.value, thread.memory.begin());
    sample.expected.insert(sample.expected.end(), thread.memory.begin(), thread.memory.end());
  }
  return sample;
}

TEST(RandomPrograms, EveryModeBuildPresetAndSeedComputesWhatOneThreadAloneWould) {
  const std::array presets = {"toy", "h100", "mi300x", "g80", "m1"};
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Sample sample = random_sample(seed, 3 * 80);
    for (const Mode mode : {Mode::Values, Mode::Counts, Mode::Cycles}) {
      const warpwalk::Run run = run_ptx(sample.ptx, {presets[seed % 5],
                                                     {3},
                                                     {80},
                                                     sample.expected.size(),
                                                     {mode},
                                                     seed % 2 == 0 ? Build::Optimised : Build::Written,
                                                     seed % 3});
      ASSERT_EQ(words_of(run), sample.expected) << "seed " << seed << "\n" << sample.ptx;
      ASSERT_TRUE(run.findings().empty()) << run.findings()[0].message;
    }
  }
}

TEST(RandomPrograms, CountsAreTheSameWithAndWithoutAClock) {
  for (unsigned seed = 100; seed < 120; ++seed) {
    const Sample sample = random_sample(seed, 2 * 64);
    const auto counters_in = [&](Mode mode) {
      return run_ptx(sample.ptx, {"h100", {2}, {64}, sample.expected.size(), {mode}}).counters();
    };
    const Counters untimed = counters_in(Mode::Counts), timed = counters_in(Mode::Cycles);
    for (const CounterInfo& info : counter_table())
      ASSERT_EQ(untimed[info.counter], info.needs_cycles() ? 0 : timed[info.counter])
          << info.key << " with seed " << seed;
  }
}

TEST(RandomPrograms, ACopyGoesOnToTheSameEndHoweverItIsPaused) {
  for (unsigned seed = 200; seed < 215; ++seed) {
    const Sample sample = random_sample(seed, 20 * 48);
    const PtxLaunch launch{"toy",          {20},    {48}, sample.expected.size(), {Mode::Cycles, true},
                           Build::Written, seed % 2};
    const warpwalk::Run straight = run_ptx(sample.ptx, launch);
    warpwalk::Run paused = start_ptx(sample.ptx, launch);
    std::vector<warpwalk::Run> checkpoints;
    for (std::mt19937 random(seed); !paused.ended();
         paused.advance_to(paused.now() + 1 + random() % (straight.now() / 3)))
      checkpoints.push_back(paused);
    ASSERT_EQ(paused.digest(), straight.digest());
    for (warpwalk::Run& checkpoint : checkpoints) {
      while (!checkpoint.ended()) checkpoint.work(97);
      ASSERT_EQ(checkpoint.digest(), straight.digest()) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace warpwalk::test
