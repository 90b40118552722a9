#include "core/proposal/fitting.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/scene/implied_arguments.h"

namespace warpwalk {
namespace {

constexpr std::uint64_t kMostBufferBytes = 256 << 20;

// Whether blocks past some point along the axis are idle. If so the grid ends there.
bool fit_axis(TrialBench& bench, KernelCall& call, std::uint32_t Dim3::* axis) {
  constexpr std::uint32_t kStretch = 8, kMostBlocks = 512;
  KernelCall probe = call;
  probe.grid.*axis *= kStretch;
  if (probe.grid.volume() > kMostBlocks) return false;
  const TrialRun trial = bench.run(probe, TrialKind::Probe);
  // A block past the data may still store a sum of nothing.
  const std::uint64_t few = std::ranges::max(trial.accesses_by_block) / 8;
  std::uint32_t needed = 0;
  for (std::uint64_t block = 0; block < probe.grid.volume(); ++block)
    if (trial.accesses_by_block[block] > few)
      needed = std::max(needed, probe.grid.position_of(block).*axis + 1);
  if (!trial.ended || needed == 0 || needed == probe.grid.*axis) return false;
  call.grid.*axis = needed;
  return true;
}

Argument* buffer_named(std::vector<Argument>& arguments, const std::string& name) {
  for (Argument& argument : arguments) {
    if (argument.kind == Argument::Kind::Buffer && argument.name == name) return &argument;
    if (argument.row_pointers && row_pointers_name(argument.name) == name) return &argument;
    if (Argument* member = buffer_named(argument.members, name)) return member;
  }
  return nullptr;
}

// Returns false if the buffer stays as it is.
bool make_room(Argument& buffer, const ArrayUse& use, bool may_pad, bool is_whole_use) {
  const std::uint64_t most = kMostBufferBytes / use.element_bytes;
  if (buffer.row_pointers) {
    if (!use.overruns() || buffer.count >= most / 64) return false;
    buffer.columns *= 2;
    buffer.count *= 4;
    return true;
  }
  const std::uint64_t before =
      may_pad && use.first < 0 ? divide_up(static_cast<std::uint64_t>(-use.first), use.element_bytes) : 0;
  std::uint64_t count = std::max(buffer.count, use.elements_reached());
  if (before > buffer.count || count > most || (before == 0 && !use.overruns())) return false;
  // A trial that was cut short has not shown all that it needs.
  if (use.overruns() && !is_whole_use) count = std::min(std::bit_ceil(8 * count), most);
  buffer.offset += before * use.element_bytes;
  buffer.count = round_up(count + before, std::max(buffer.columns, 1U));
  return true;
}

bool make_room(KernelCall& call, const TrialRun& trial, const Guess& guess) {
  bool changed = trial.dynamic_shared_reached > call.shared_bytes;
  if (changed) call.shared_bytes = static_cast<std::uint32_t>(trial.dynamic_shared_reached);
  for (const auto& [name, use] : trial.arrays)
    if (Argument* buffer = buffer_named(call.args, name))
      changed |=
          make_room(*buffer, use, guess.paddable.contains(name) && !use.is_updated && !use.overruns_by_store,
                    trial.ended);
  return changed;
}

// The lengths that the launch's own numbers explain: their products, up to three at a time.
std::set<std::uint64_t> natural_lengths(const KernelCall& call) {
  constexpr std::size_t kMostFactors = 12;
  std::set<std::uint64_t> factors{1}, lengths{call.grid.volume(), call.grid.volume() * call.block.volume()};
  for (const Argument& argument : call.args)
    for (const Number& number : argument.values)
      if (number.whole && number.magnitude > 1 && factors.size() < kMostFactors)
        factors.insert(number.magnitude);
  for (const std::uint64_t a : factors)
    for (const std::uint64_t b : factors)
      for (const std::uint64_t c : factors) lengths.insert(a * b * c);
  return lengths;
}

// Gives a buffer the length that it turned out to need, and returns a remark if that is unexpected.
std::string settle_length(Argument& buffer, const ArrayUse& use, const Guess& guess, bool stores_past_data) {
  const std::uint64_t needed = use.elements_reached(), before = buffer.offset / use.element_bytes;
  const std::set<std::uint64_t> lengths = natural_lengths(guess.call);
  const auto natural = lengths.lower_bound(needed);
  // A store just past the end is most likely a mistake, which a longer buffer would hide.
  const bool is_slip = stores_past_data && before == 0 && needed <= guess.length + guess.slip;
  const bool suits_data = is_slip || (needed <= guess.length && 2 * needed > guess.length);
  const bool is_natural = natural != lengths.end() && *natural - needed <= needed * 2 / 3 && before == 0 &&
                          (*natural <= guess.length || *natural - needed < *natural / 8);
  buffer.count = suits_data ? guess.length : is_natural ? *natural : std::max<std::uint64_t>(needed, 1);
  if (buffer.count != guess.length) buffer.columns = 0;
  if (buffer.fill.pattern.size() > buffer.count) buffer.fill.pattern.resize(buffer.count);
  if (before != 0)
    return fmt::format("The kernel reaches {} before {}, so that pointer is given an `offset`.",
                       counted(before, "element"), ticked(buffer.name));
  if (buffer.count <= guess.length || is_natural) return "";
  return fmt::format("{} has {} elements, since the kernel reaches past the first {}.", ticked(buffer.name),
                     with_commas(buffer.count), with_commas(guess.length));
}

}  // namespace

bool fit_grid(TrialBench& bench, KernelCall& call) try {
  using enum ptx::Special;
  const std::pair<ptx::Special, std::uint32_t Dim3::*> axes[] = {
      {BlockX, &Dim3::x}, {BlockY, &Dim3::y}, {BlockZ, &Dim3::z}};
  bool is_guarded = true;
  for (const auto& [index, axis] : axes)
    if (bench.kernel().program.reads(index)) is_guarded &= fit_axis(bench, call, axis);
  return is_guarded;
} catch (const InputError&) {
  return false;
}

Fitted fit_buffers(TrialBench& bench, const Guess& guess, TrialKind kind) {
  constexpr int kMostTrials = 12;
  const TrialRun first = bench.run(guess.call, kind);
  Fitted fitted{guess.call, first};
  try {
    for (int trials = 0; trials < kMostTrials && make_room(fitted.call, fitted.trial, guess); ++trials)
      fitted.trial = bench.run(fitted.call, kind);
  } catch (const InputError&) {
    return {guess.call, first};
  }
  // An array of Numba's tells the kernel its own length.
  const bool lengths_matter = std::ranges::any_of(bench.signature().parameters, is_implied);
  for (const auto& [name, use] : fitted.trial.arrays) {
    Argument* buffer = buffer_named(fitted.call.args, name);
    if (buffer == nullptr) continue;
    if (fitted.trial.ended && !lengths_matter && !buffer->row_pointers && !use.overruns()) {
      const auto at_first = first.arrays.find(name);
      std::string remark = settle_length(*buffer, use, guess,
                                         at_first != first.arrays.end() && at_first->second.overruns() &&
                                             at_first->second.overruns_by_store);
      if (!remark.empty()) fitted.remarks.push_back(std::move(remark));
    }
    fitted.longest = std::max(fitted.longest, buffer->count);
    // What the kernel only writes or adds to starts as zeros, and what it only reads does not.
    if (!use.is_loaded) buffer->fill = {};
    if (!use.is_stored && !use.is_updated && buffer->fill.is_default()) buffer->fill = Fill::random(10, 0);
  }
  return fitted;
}

}  // namespace warpwalk
