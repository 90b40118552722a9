#include "core/compare/reasons.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/number.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/compare/metrics.h"
#include "core/compare/rule_words.h"
#include "core/timing/accuracy.h"

namespace warpwalk {
namespace {

constexpr double kNoticeable = 1.1;  // Figures closer than this ratio are not worth a sentence.
constexpr std::size_t kMostNamed = 4;

struct Standing {
  const TrialResult* result;
  double value;
};
using Standings = std::vector<Standing>;

bool names_a_kernel(const TrialResult& result) { return result.label.starts_with('`'); }
std::string subject(const TrialResult& result) {
  return (names_a_kernel(result) ? "" : "the ") + result.label;
}
std::string place_of(const TrialResult& result) {
  return (names_a_kernel(result) ? "in " : "on ") + subject(result);
}
std::string figure(double value) { return format_measure(Measure::Number, value); }
std::string share_figure(double share) { return format_measure(Measure::Share, share); }

std::string sentence(std::string text) {
  text = capitalised(std::move(text));
  return text.empty() || text.ends_with('.') || text.ends_with('?') ? text : text + ".";
}

void append_sentence(std::string& text, const std::string& more) {
  if (!more.empty()) text += (text.empty() ? "" : " ") + sentence(more);
}

// Highest first, one for each distinct figure; empty unless they differ.
Standings standings_by(std::span<const TrialResult> results, std::string_view key) {
  const Metric metric = metric_named(key);
  Standings standings;
  for (const TrialResult& result : results) {
    const std::optional<double> value = metric.of(result);
    if (value && std::ranges::count(standings, *value, &Standing::value) == 0)
      standings.push_back({&result, *value});
  }
  std::ranges::sort(standings, std::greater{}, &Standing::value);
  if (standings.size() > kMostNamed) standings.erase(standings.begin() + kMostNamed - 1, standings.end() - 1);
  if (standings.size() < 2 || standings.front().value < kNoticeable * standings.back().value)
    standings.clear();
  return standings;
}

// "32 transactions on the A, 3 on the B and 2 on the C"
std::string listed(const Standings& standings, Measure measure, std::string_view noun) {
  std::string text;
  for (std::size_t i = 0; i < standings.size(); ++i) {
    if (i > 0) text += i + 1 == standings.size() ? " and " : ", ";
    text += fmt::format("{}{} {}", format_measure(measure, standings[i].value), i == 0 ? noun : "",
                        place_of(*standings[i].result));
  }
  return text;
}

template <class Describe>
bool rules_differ(const Standings& standings, Describe describe) {
  return std::ranges::any_of(standings, [&](const Standing& standing) {
    return describe(*standing.result->preset) != describe(*standings.front().result->preset);
  });
}

// The line on which `cost` most exceeds one for each request.
std::string costliest_line(const TrialResult& result, Counter cost, Counter requests) {
  const auto excess = [&](const LineCounters& line) {
    return static_cast<double>(line.counters[cost]) - static_cast<double>(line.counters[requests]);
  };
  const auto worst = std::ranges::max_element(result.lines, {}, excess);
  return worst == result.lines.end() || worst->line <= 0
             ? ""
             : fmt::format(", most of all on line {}", worst->line);
}

bool caches_global_memory(const MemorySpec& memory) {
  return (memory.l1.bytes > 0 && memory.l1_caches_global) ||
         (memory.l2.bytes > 0 && memory.l2_caches_global) || memory.middle.bytes > 0 || memory.l3.bytes > 0;
}

bool is_made_up(const TrialResult& result) { return result.preset->made_up; }

class Explainer {
 public:
  explicit Explainer(std::span<const TrialResult> results) : results_(results) {}

  std::vector<Reason> explain() {
    refusals();
    time();
    transactions(AccessKind::Load);
    transactions(AccessKind::Store);
    requests();
    banks(AccessKind::Load);
    banks(AccessKind::Store);
    caches();
    lanes();
    instructions();
    occupancy();
    idle_multiprocessors();
    const auto made_up = std::ranges::count_if(results_, is_made_up);
    if (made_up > 0 && made_up < std::ssize(results_))
      add("made_up", "a made-up GPU's times cannot be compared with a real one's",
          "its latencies are chosen to fit a slide");
    if (std::ranges::count(reasons_, "model_error", &Reason::topic) == std::ssize(reasons_) &&
        results_.size() > 1)
      add("alike", "the runs are within 10% of each other on the figures that decide speed", "");
    return std::move(reasons_);
  }

 private:
  void add(std::string topic, const std::string& fact, const std::string& cause) {
    reasons_.push_back({std::move(topic), sentence(fact), sentence(cause)});
  }

  // One sentence for each rule among the standings that has not been given yet; empty where all follow one.
  template <class Describe>
  std::string differing_rules(const Standings& standings, Describe describe) {
    if (!rules_differ(standings, describe)) return "";
    std::string text;
    for (const Standing& standing : standings) {
      const Preset& preset = *standing.result->preset;
      const std::string rule = describe(preset);
      if (std::ranges::count(rules_given_, rule) > 0) continue;
      rules_given_.push_back(rule);
      append_sentence(text, fmt::format("the {} {}", preset.name, rule));
    }
    return text.empty() ? "That follows from the rules above." : text;
  }

  void refusals() {
    std::vector<std::string> said;
    for (const TrialResult& result : results_) {
      if (!result.ran())
        reasons_.push_back({"refused", sentence("it cannot run " + place_of(result)), result.refusal});
      if (result.failures.empty() || std::ranges::count(said, result.failures.front()) > 0) continue;
      said.push_back(result.failures.front());
      add("finding", "something goes wrong " + place_of(result), result.failures.front());
    }
  }

  // A made-up chip is its own model, and has no error.
  void close_times(std::vector<TrialResult> timed) {
    std::erase_if(timed, [](const TrialResult& result) {
      return !result.ran() || result.mode != Mode::Cycles || is_made_up(result);
    });
    std::ranges::stable_sort(timed, {}, &TrialResult::seconds);
    const auto close = std::ranges::adjacent_find(timed, within_model_error, &TrialResult::seconds);
    if (close == timed.end()) return;
    add("model_error",
        fmt::format("the difference in time between {} and {} lies within the model's error",
                    subject(close[0]), subject(close[1])),
        "a real card might rank them the other way round");
  }

  void time() {
    // A made-up chip's time says nothing about a real one's.
    std::vector<TrialResult> timed(results_.begin(), results_.end());
    if (!std::ranges::all_of(timed, is_made_up)) std::erase_if(timed, is_made_up);
    fastest_and_slowest(timed);
    close_times(std::move(timed));
  }

  void fastest_and_slowest(std::span<const TrialResult> timed) {
    const Standings standings = standings_by(timed, "seconds");
    if (standings.empty() || standings.back().value == 0) return;
    const TrialResult &slow = *standings.front().result, &fast = *standings.back().result;
    std::string cause;
    const double clocks = static_cast<double>(fast.preset->clock_mhz) / slow.preset->clock_mhz;
    if (fast.cycles >= slow.cycles)
      cause = sentence(fmt::format("that is all from its clock, which is {} times as fast", figure(clocks)));
    else if (clocks >= kNoticeable)
      cause = sentence(fmt::format("a factor of {} is from its clock", figure(clocks)));
    if (slow.bottleneck.starts_with("The "))
      append_sentence(cause, fmt::format("{}, t{}", place_of(slow), slow.bottleneck.substr(1)));
    else
      append_sentence(cause, slow.bottleneck);
    add("time",
        fmt::format("{} is {} times as fast as {}: {} against {}", subject(fast),
                    figure(slow.seconds() / fast.seconds()), subject(slow),
                    format_measure(Measure::Seconds, fast.seconds()),
                    format_measure(Measure::Seconds, slow.seconds())),
        cause);
  }

  void transactions(AccessKind kind) {
    using enum Counter;
    const bool load = kind == AccessKind::Load;
    const Standings standings =
        standings_by(results_, load ? "transactions_per_load" : "transactions_per_store");
    if (standings.empty()) return;
    std::string cause =
        differing_rules(standings, [kind](const Preset& preset) { return coalescing_rule(preset, kind); });

    const TrialResult &worst = *standings.front().result, &best = *standings.back().result;
    const auto used = [&](const TrialResult& result) {
      return static_cast<double>(result.counters[load ? GlobalLoadBytesUsed : GlobalStoreBytesUsed]) /
             static_cast<double>(result.counters[load ? GlobalLoadBytes : GlobalStoreBytes]);
    };
    if (cause.empty() && used(best) >= kNoticeable * used(worst))
      cause = fmt::format(
          "the lanes' addresses are further apart {}{}, so it uses {} of the bytes that it moves, against {}",
          place_of(worst),
          load ? costliest_line(worst, GlobalLoadTransactions, GlobalLoadRequests)
               : costliest_line(worst, GlobalStoreTransactions, GlobalStoreRequests),
          share_figure(used(worst)), share_figure(used(best)));
    add(load ? "loads" : "stores",
        fmt::format("a warp's {} takes {}", load ? "load" : "store",
                    listed(standings, Measure::Number, " transactions")),
        cause);
  }

  void requests() {
    const Standings standings = standings_by(results_, "global_load_requests");
    if (standings.empty() || rules_differ(standings, warp_rule)) return;
    const auto shared_loads = [](const Standing& standing) {
      return standing.result->counters[Counter::SharedLoadRequests];
    };
    const bool stages = shared_loads(standings.back()) > shared_loads(standings.front());
    add("requests", "there are " + listed(standings, Measure::Number, " global loads"),
        stages ? subject(*standings.back().result) + " reads more from shared memory instead" : "");
  }

  void banks(AccessKind kind) {
    using enum Counter;
    const bool load = kind == AccessKind::Load;
    const Standings standings =
        standings_by(results_, load ? "passes_per_shared_load" : "passes_per_shared_store");
    if (standings.empty()) return;
    std::string cause = differing_rules(standings, bank_rule);

    const TrialResult& worst = *standings.front().result;
    if (cause.empty() && worst.counters[SharedConflictPasses] > 0)
      cause =
          fmt::format("{}, lanes want different words from one bank and must take turns{}", place_of(worst),
                      load ? costliest_line(worst, SharedLoadPasses, SharedLoadRequests)
                           : costliest_line(worst, SharedStorePasses, SharedStoreRequests));
    add("banks",
        fmt::format("a shared {} takes {}", load ? "load" : "store",
                    listed(standings, Measure::Number, " passes")),
        cause);
  }

  void caches() {
    const auto uncached = std::ranges::find_if(results_, [](const TrialResult& result) {
      return result.ran() && !caches_global_memory(result.preset->memory) &&
             result.counters[Counter::GlobalLoadRequests] > 0;
    });
    const Metric l1 = metric_named("l1_hit_rate");
    const auto best = std::ranges::max_element(
        results_, {}, [&](const TrialResult& result) { return l1.of(result).value_or(0); });
    if (uncached != results_.end() && l1.of(*best).value_or(0) >= 0.1)
      return add("caches",
                 fmt::format("{} of loads hit in the L1 {}", share_figure(*l1.of(*best)), place_of(*best)),
                 fmt::format("the {} has no cache for global memory, so every load goes to DRAM",
                             uncached->preset->name));
    const Standings standings = standings_by(results_, "l1_hit_rate");
    if (standings.empty() || standings.front().value - standings.back().value < 0.2) return;
    add("caches", "the L1 serves " + listed(standings, Measure::Share, " of loads"),
        differing_rules(standings, l1_rule));
  }

  void lanes() {
    const Standings standings = standings_by(results_, "lane_use");
    if (standings.empty()) return;
    const TrialResult& worst = *standings.back().result;
    const std::uint64_t divergent = worst.counters[Counter::DivergentBranches];
    std::string cause = differing_rules(standings, warp_rule);
    if (divergent > 0)
      append_sentence(
          cause,
          fmt::format("{}, a warp splits at a branch {} times, and its lanes wait for each other's paths",
                      place_of(worst), figure(static_cast<double>(divergent))));
    add("lanes", "an instruction keeps " + listed(standings, Measure::Share, " of the lanes busy"), cause);
  }

  void instructions() {
    const Standings standings = standings_by(results_, "warp_instructions");
    if (standings.empty()) return;
    add("instructions", "the work takes " + listed(standings, Measure::Number, " warp instructions"),
        differing_rules(standings, warp_rule));
  }

  // A ceiling matters only to a launch with enough blocks to reach it.
  void occupancy() {
    const Standings standings = standings_by(results_, "occupancy");
    if (standings.empty()) return;
    const TrialResult& worst = *standings.back().result;
    const std::uint32_t fit = worst.occupancy.blocks_per_multiprocessor;
    if (worst.blocks <= std::uint64_t{fit} * worst.preset->multiprocessors) return;
    add("occupancy", "occupancy can reach " + listed(standings, Measure::Share, ""),
        fmt::format("{}, an SM runs out of {} after {}, which leaves fewer warps to hide waiting",
                    place_of(worst), limiter_name(worst.occupancy.limiter), counted(fit, "block")));
  }

  void idle_multiprocessors() {
    const TrialResult* emptiest = nullptr;
    const auto filled = [](const TrialResult& result) {
      return std::min(1.0, static_cast<double>(result.blocks) / result.preset->multiprocessors);
    };
    double fullest = 0;
    for (const TrialResult& result : results_) {
      if (!result.ran()) continue;
      if (emptiest == nullptr || filled(result) < filled(*emptiest)) emptiest = &result;
      fullest = std::max(fullest, filled(result));
    }
    if (emptiest == nullptr || fullest < 2 * filled(*emptiest)) return;
    add("parallelism",
        fmt::format("only {} of {} SMs {} work {}", emptiest->blocks, emptiest->preset->multiprocessors,
                    emptiest->blocks == 1 ? "gets" : "get", place_of(*emptiest)),
        "a block runs on one SM, so a larger chip needs a larger grid to show its speed");
  }

  std::span<const TrialResult> results_;
  std::vector<Reason> reasons_;
  std::vector<std::string> rules_given_;
};

}  // namespace

std::vector<Reason> explain_differences(std::span<const TrialResult> results) {
  return Explainer(results).explain();
}

}  // namespace warpwalk
