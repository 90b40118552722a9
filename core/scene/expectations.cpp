#include "core/scene/expectations.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/scene/fill.h"
#include "core/scene/report_json.h"

namespace warpwalk {
namespace {

bool agrees(Scalar scalar, const std::byte* got, const std::byte* wanted, double tolerance) {
  if (std::memcmp(got, wanted, size_of(scalar)) == 0) return true;
  if (!is_float(scalar) && tolerance == 0) return false;
  return is_near(read_number(scalar, got), read_number(scalar, wanted), tolerance);
}

Verdict judge_buffer(const ExpectedBuffer& expected, const Scene& scene, const Outcome& outcome,
                     const Limits& limits) {
  const Buffer& buffer = choose_buffer(outcome.prepared.buffers, expected.name, expected.place);
  const Filler filler(expected.values, *buffer.element, buffer.count,
                      {buffer.name, expected.place, scene.file, limits});
  const Layout layout(*buffer.element);
  const std::uint64_t stride = std::max<std::uint64_t>(1, DeviceMemory::kPageBytes / layout.bytes);
  std::vector<std::byte> wanted, got;
  std::uint64_t wrong = 0;
  std::string first_wrong;
  for (std::uint64_t first = 0; first < buffer.count; first += stride) {
    wanted.resize(std::min(stride, buffer.count - first) * layout.bytes);
    got.resize(wanted.size());
    filler.make(first, wanted);
    std::ignore = outcome.memory.read(buffer.pointer + first * layout.bytes, got);
    for (std::uint64_t element = 0; element < wanted.size(); element += layout.bytes)
      for (const Leaf& leaf : layout.leaves) {
        const std::uint64_t at = element + leaf.offset;
        if (agrees(leaf.scalar, &got[at], &wanted[at], expected.tolerance) || wrong++ > 0) continue;
        first_wrong = fmt::format(
            "{} is {}, not {}",
            ticked(fmt::format("{}[{}]{}", buffer.name, first + element / layout.bytes, leaf.path)),
            format_number(leaf.scalar, &got[at]), format_number(leaf.scalar, &wanted[at]));
      }
  }
  return {"buffer", buffer.name, wrong == 0,
          wrong == 0 ? ticked(buffer.name) + " holds the expected values."
                     : fmt::format("{}; {} of {} values {}.", first_wrong, with_commas(wrong),
                                   with_commas(buffer.count * layout.leaves.size()),
                                   wrong == 1 ? "differs" : "differ"),
          expected.place};
}

// Nothing for "cycles". Refuses a counter that is unknown, or that this mode does not count.
std::optional<Counter> counter_of(const Ceiling& ceiling, Mode mode) {
  std::vector<std::string> keys = {"cycles"};
  for (const CounterInfo& info : counter_table()) keys.emplace_back(info.key);
  const auto key =
      std::ranges::find_if(keys, [&](const std::string& each) { return same_word(each, ceiling.counter); });
  if (key == keys.end())
    throw InputError(ceiling.place,
                     "there is no counter " + ticked(ceiling.counter) + did_you_mean(ceiling.counter, keys));
  const std::optional<Counter> counter = counter_named(*key);
  const Mode needed = !counter || CounterInfo{*counter}.needs_cycles() ? Mode::Cycles : Mode::Counts;
  if (mode < needed)
    throw InputError(ceiling.place, fmt::format("the scene sets a ceiling on {}, which needs --mode {}",
                                                ticked(*key), mode_key(needed)));
  return counter;
}

Verdict judge_ceiling(const Ceiling& ceiling, const Outcome& outcome) {
  const std::optional<Counter> counter = counter_of(ceiling, outcome.run.options().mode);
  std::uint64_t total = 0;
  for (const LaunchSummary& launch : outcome.launches)
    total += counter ? launch.counters[*counter] : launch.cycles;
  const bool met = static_cast<double>(total) <= ceiling.most;
  return {"at_most", ceiling.counter, met,
          fmt::format("{} is {}, {} the ceiling of {}.", ticked(ceiling.counter), with_commas(total),
                      met ? "within" : "over",
                      with_commas(static_cast<std::uint64_t>(std::min(ceiling.most, 1e19)))),
          ceiling.place};
}

}  // namespace

void check_ceilings(const Expectations& expect, Mode mode) {
  for (const Ceiling& ceiling : expect.ceilings) counter_of(ceiling, mode);
}

std::vector<Verdict> judge(const Scene& scene, const Outcome& outcome, const Limits& limits) {
  std::vector<Verdict> verdicts;
  for (const ExpectedBuffer& buffer : scene.expect.buffers)
    verdicts.push_back(judge_buffer(buffer, scene, outcome, limits));
  for (const Ceiling& ceiling : scene.expect.ceilings) verdicts.push_back(judge_ceiling(ceiling, outcome));
  return verdicts;
}

bool is_near(double got, double wanted, double tolerance) {
  return got == wanted || (std::isnan(got) && std::isnan(wanted)) ||
         (std::isfinite(wanted) && std::abs(got - wanted) <= tolerance * std::max(1.0, std::abs(wanted)));
}

}  // namespace warpwalk
