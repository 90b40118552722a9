#include "core/analysis/faults.h"

#include <fmt/core.h>

#include <algorithm>
#include "core/base/text.h"

namespace warpwalk {
namespace {

std::string_view kind_name(Fault::Kind kind) {
  switch (kind) {
    case Fault::Kind::OutOfBounds:
      return "out_of_bounds";
    case Fault::Kind::Misaligned:
      return "misaligned";
    case Fault::Kind::OutsideMask:
    case Fault::Kind::AbsentSource:
      return "shuffle_mask";
    case Fault::Kind::Assertion:
      return "assertion";
    case Fault::Kind::Trap:
      return "trap";
    case Fault::Kind::StackOverflow:
      return "stack_overflow";
    default:
      return "invalid_access";
  }
}

struct Wording {
  std::string deed, fix;  // The deed follows the thread's name.
};

Wording out_of_bounds(const Location& place, const Fault& fault) {
  const std::string_view verb = verb_for(fault.access);
  if (place.name.empty())
    return {
        fmt::format("{} {}.", verb,
                    fault.value < 1 << 20 ? "through a null pointer" : "an address that belongs to no array"),
        "Check where the pointer comes from, and the index that is added to it."};
  if (place.bytes == 0)
    return {fmt::format("{} `{}`, but `{}` has no memory.", verb, place.text(), place.name),
            place.space == Space::Shared ? "Give the launch dynamic shared memory: `shared_bytes` in a scene."
                                         : "Allocate it first, and do not use it after freeing it."};
  const std::uint64_t stride = place.element ? std::max<std::uint64_t>(place.element->bytes, 1) : 1;
  const std::string size = fmt::format("{} {}{}", place.bytes / stride, place.element ? "element" : "byte",
                                       place.bytes / stride == 1 ? "" : "s");
  if (place.offset < 0)
    return {fmt::format("{} `{}`, before the start of `{}`.", verb, place.text(), place.name),
            "Guard the access so that the index is never negative."};
  if (static_cast<std::uint64_t>(place.offset) < place.bytes)
    return {fmt::format("{} {} bytes at `{}`, which runs past the end of `{}` ({}).", verb, fault.bytes,
                        place.text(), place.name, size),
            "Handle the last few elements one at a time, or pad the array."};
  return {fmt::format("{} `{}`, but `{}` has only {}.", verb, place.text(), place.name, size),
          "Guard the access, as in `if (i < n)`, or make the array larger."};
}

Wording word_fault(const Reporter& reporter, const Fault& fault) {
  const Location place = reporter.locate(fault.value);
  switch (fault.kind) {
    case Fault::Kind::OutOfBounds:
      return out_of_bounds(place, fault);
    case Fault::Kind::Misaligned:
      return {fmt::format("{} {} bytes at `{}`, an address that is not a multiple of {}.",
                          verb_for(fault.access), fault.bytes, place.text(), fault.bytes),
              "Cast a pointer to a wider type only where the address is a multiple of that type's size."};
    case Fault::Kind::ReadOnly:
      return {fmt::format("{} `{}`, which a kernel can only read.", verb_for(fault.access), place.text()),
              "Keep values that change in global or shared memory."};
    case Fault::Kind::BadTexture:
      if (!fault.text.empty())
        return {fmt::format("writes texel {}, outside the image.", fault.text),
                "Compare the coordinates with the image's size first."};
      return {"uses a texture that does not exist.", "Pass a texture as this argument."};
    case Fault::Kind::OutsideMask:
      return {fmt::format("is lane {}, which the mask that it passes, `{:#x}`, leaves out.", fault.lane,
                          fault.value),
              "Name every lane that makes the call in the mask."};
    case Fault::Kind::AbsentSource:
      return {fmt::format("shuffles a value from lane {}, which takes no part in that shuffle, so the value "
                          "is undefined.",
                          fault.value),
              "Let the whole warp shuffle, giving spare lanes a neutral value such as 0."};
    case Fault::Kind::Assertion:
      return {fmt::format("fails the assertion `{}`.", fault.text),
              "Step back from here to see how the values came about."};
    case Fault::Kind::Trap:
      return {"reaches a trap, or code that the compiler was told could not be reached.",
              "Step back from here to see how it got there."};
    case Fault::Kind::StackOverflow:
      return {"calls functions so deeply that its stack overflows.",
              "Make sure that the recursion ends, or turn it into a loop."};
    case Fault::Kind::BadCall:
      break;
  }
  return {"calls through a pointer that holds no function.",
          "Set the pointer on the device before calling it."};
}

// Lanes that are held up at one line for one reason.
struct Holdup {
  enum class Why : std::uint8_t { Loops, Spins, Barrier, Exchange, Join } why;
  Witness first;
  std::uint64_t threads = 0;
};

std::vector<Holdup> find_holdups(const Reporter& reporter, std::span<const Block* const> blocks) {
  using Why = Holdup::Why;
  std::map<std::pair<Why, int>, Holdup> holdups;
  for (const Block* block : blocks)
    for (std::uint32_t index = 0; index < block->warps.size(); ++index) {
      const Warp& warp = block->warps[index];
      for (std::uint32_t at = 0; at < warp.paths.size(); ++at) {
        const Path& path = warp.paths[at];
        const LaneMask lanes = warp.lanes_at(at);
        if (lanes.none()) continue;
        const bool runs =
            path.state == Path::State::Running &&
            (at == warp.current || reporter.plan.preset().multiprocessor.independent_thread_scheduling);
        const Why why = path.state == Path::State::AtBarrier    ? Why::Barrier
                        : path.state == Path::State::AtExchange ? Why::Exchange
                        : !runs                                 ? Why::Join
                        : warp.progress.polled_before != 0      ? Why::Spins
                                                                : Why::Loops;
        const ptx::Pc pc = why == Why::Spins ? warp.progress.last_poll
                           : why == Why::Loops && warp.progress.last_loop != ptx::kNoPc
                               ? warp.progress.last_loop
                               : path.pc;
        holdups
            .try_emplace({why, reporter.line_of(pc)}, Holdup{why, {block->number, index, lanes.lowest(), pc}})
            .first->second.threads += lanes.count();
      }
    }
  std::vector<Holdup> all;
  for (const auto& [key, holdup] : holdups) all.push_back(holdup);
  return all;
}

std::string describe(const Reporter& reporter, const Holdup& holdup) {
  constexpr std::array<std::string_view, 5> kDeeds = {
      "goes round the loop on line {}", "spins on line {}, waiting for another thread to change memory",
      "waits at the barrier on line {} for the rest of its block",
      "waits on line {} for other lanes of its mask",
      "waits on line {} for the rest of its warp to leave the loop"};
  const std::string others = holdup.threads > 1 ? fmt::format(" (and {} more)", holdup.threads - 1) : "";
  return reporter.thread_name(holdup.first) + others + " " +
         fmt::format(fmt::runtime(kDeeds[static_cast<unsigned>(holdup.why)]),
                     reporter.line_of(holdup.first.pc));
}

}  // namespace

void FaultReporting::on_fault(Cycle now, const Fault& fault) {
  const bool is_shuffle = fault.kind == Fault::Kind::AbsentSource || fault.kind == Fault::Kind::OutsideMask;
  if (is_shuffle && !checks_) return;
  // A block smaller than a warp leaves lanes empty, and a reduction commonly reads them without using the
  // value.
  const bool is_harmless =
      fault.kind == Fault::Kind::AbsentSource && !fault.block->warps[fault.warp].present.has(fault.value);
  const Witness witness{fault.block->number, fault.warp,
                        fault.lane,          fault.pc,
                        fault.access,        fault.bytes != 0 ? fault.value : 0};
  Finding* finding = (is_harmless ? reporter_.notes : reporter_.findings)
                         .open(reporter_.plan, kind_name(fault.kind), is_timed_ ? now : 0, {witness});
  if (finding == nullptr) return;
  const Wording wording = word_fault(reporter_, fault);
  finding->message = capitalised(reporter_.thread_name(witness)) + " " + wording.deed;
  finding->fix = wording.fix;
}

void report_unfinished(const Reporter& reporter, std::span<const Block* const> blocks, Cycle now) {
  using Why = Holdup::Why;
  constexpr std::size_t kMostDescribed = 4;
  std::vector<Holdup> holdups = find_holdups(reporter, blocks);
  if (holdups.empty()) return;
  holdups.resize(std::min(holdups.size(), kMostDescribed));
  const auto any = [&](Why why) { return std::ranges::count(holdups, why, &Holdup::why) > 0; };
  const bool is_certain = reporter.device.ending == Ending::Stuck;
  Finding& finding = *reporter.findings.open(
      reporter.plan, any(Why::Loops) || (!is_certain && !any(Why::Spins)) ? "endless_loop" : "deadlock", now,
      {holdups[0].first});
  finding.message =
      is_certain ? "The kernel can never finish: "
                 : fmt::format("The kernel goes on for over {} warp instructions with no block finishing: ",
                               reporter.plan.launch.limits.instructions);
  for (const Holdup& holdup : holdups) {
    finding.message += describe(reporter, holdup) + (&holdup == &holdups.back() ? "." : "; ");
    if (&holdup != holdups.data()) finding.witnesses.push_back(holdup.first);
    if (std::ranges::count(finding.lines, reporter.line_of(holdup.first.pc)) == 0)
      finding.lines.push_back(reporter.line_of(holdup.first.pc));
  }
  const std::uint64_t unstarted = reporter.plan.launch.grid.volume() - reporter.device.blocks_started;
  if (any(Why::Loops))
    finding.fix = "Check the loop's condition, and that the loop changes what it tests.";
  else if (any(Why::Spins) && any(Why::Join))
    finding.fix =
        "This GPU runs a warp in lockstep. Take the lock, do the work and release it all inside the loop.";
  else if (any(Why::Spins) && unstarted > 0)
    finding.fix = fmt::format(
        "{} blocks cannot start until these end, so blocks must not wait for each other. Split the work into "
        "two launches.",
        unstarted);
  else if (any(Why::Spins))
    finding.fix = "Make sure that some thread gets to write the value that the others wait for.";
  else
    finding.fix = "Make every thread that a barrier or a mask names reach the same call.";
  if (!is_certain) finding.fix += " If the kernel is only long, raise --max-instructions.";
}

}  // namespace warpwalk
