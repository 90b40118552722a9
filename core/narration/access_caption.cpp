#include "core/narration/access_caption.h"

#include <fmt/core.h>

#include <array>

#include "core/exec/location.h"
#include "core/rules/coalescing.h"
#include "core/session/access_cost.h"

namespace warpwalk {
namespace {

std::string atomic_caption(const Access& access, const std::string& lanes) {
  if (access.passes <= 1)
    return fmt::format("No two of the {} collide, so their atomics need no queue.", lanes);
  const Footprint& footprint = access.footprint;
  Transactions words;
  touched_segments(footprint, footprint.bytes, words);
  unsigned colliding = 0;
  for (const Transaction& word : words) colliding += word.lanes.count() > 1 ? word.lanes.count() : 0;
  return fmt::format("The atomics of {}{} collide and must take turns: the longest queue is {} deep.",
                     colliding < footprint.active.count() ? fmt::format("{} of the ", colliding) : "", lanes,
                     access.passes);
}

std::string shared_caption(const Access& access, const AccessCost& cost, const std::string& lanes) {
  if (cost.count > cost.least)
    return fmt::format(
        "Several lanes want different words of one bank, so the access takes {} where {} would do.",
        cost.text(), cost.least);
  if (cost.bytes_wanted < access.footprint.active.count() * access.footprint.bytes)
    return fmt::format("Lanes that want the same word share it, so the banks serve {} in {}.", lanes,
                       cost.text());
  return fmt::format("No two lanes clash in a bank, so shared memory serves {} in {}.", lanes, cost.text());
}

std::string constant_caption(const AccessCost& cost, const std::string& lanes) {
  if (cost.count == 1)
    return fmt::format("One address serves {}, so the constant cache broadcasts it in a single pass.", lanes);
  return fmt::format("The constant cache serves one address at a time, so these {} take {}.", lanes,
                     cost.text());
}

std::string local_caption(const AccessCost& cost, const std::string& lanes) {
  if (cost.count <= cost.least)
    return fmt::format("Local memory is interleaved by lane, so the same index in {} makes one run of {}.",
                       lanes, cost.text());
  return fmt::format("The lanes use different indices of their own arrays, so the access scatters over {}.",
                     cost.text());
}

std::string global_caption(const Access& access, const AccessCost& cost, std::uint32_t warp) {
  const std::string_view verb = access.kind == AccessKind::Load ? "asks for" : "writes";
  if (cost.bytes_moved <= cost.bytes_wanted)
    return fmt::format("Warp {} {} {} bytes that fill {} exactly: nothing travels in vain.", warp, verb,
                       with_commas(cost.bytes_wanted), cost.text());
  return fmt::format("Warp {} {} {}, but they take {}: {} bytes travel, and {} of them are not used.", warp,
                     verb, counted(cost.bytes_wanted, "byte"), cost.text(), with_commas(cost.bytes_moved),
                     percent(1 - static_cast<double>(cost.bytes_wanted) / cost.bytes_moved));
}

}  // namespace

std::string access_cost_caption(const Frame& frame) {
  const Access& access = frame.access->accesses.front();
  const AccessCost cost = cost_of(frame.preset(), *frame.access);
  const std::string lanes = counted(access.footprint.active.count(), "lane");
  if (access.kind == AccessKind::Atomic) return atomic_caption(access, lanes);
  switch (access.space) {
    case Space::Shared:
      return shared_caption(access, cost, lanes);
    case Space::Constant:
      return constant_caption(cost, lanes);
    case Space::Local:
      return local_caption(cost, lanes);
    case Space::Texture:
      return fmt::format("The texels that {} sample lie in {}, which the cache keeps for their neighbours.",
                         lanes, cost.text());
    default:
      return global_caption(access, cost, frame.selection.seat.warp);
  }
}

std::string access_space_caption(const Frame& frame) {
  const Access& access = frame.access->accesses.front();
  const std::string name =
      locate(frame.plan(), frame.device.memory, access.pointer[access.footprint.active.lowest()]).name;
  constexpr std::array<std::string_view, 5> kHomes{
      "global memory, which lives in DRAM and is seen by every thread",
      "shared memory, which lives inside the SM and is seen by one block",
      "local memory, which is one thread's own but lives in DRAM, like global memory",
      "constant memory, which lives in DRAM behind a cache of its own",
      "texture memory, which lives in DRAM and is read through the texture unit"};
  return fmt::format("The warp's last access was to {}{}.",
                     name.empty() ? "" : fmt::format("`{}`, in ", name),
                     kHomes[static_cast<std::size_t>(access.space)]);
}

}  // namespace warpwalk
