#include "app/cuda_runtime/host_checks.h"

#include <fmt/core.h>

#include "core/base/phrases.h"

namespace warpwalk::runtime {
namespace {

void copy_members(const ByteSet& from, Stretch stretch, ByteSet& to, Address start) {
  from.for_each_run(stretch.start, stretch.bytes, [&](Address at, std::uint64_t bytes) {
    to.add(start + (at - stretch.start), bytes);
    return true;
  });
}

}  // namespace

HostChecks::HostChecks(const DeviceMemory& memory, HostMemory& host, const HostTimeline& timeline,
                       CallSites& sites, Teller teller)
    : watch([this](Stretch stretch, bool writes) { return on_host_access(stretch, writes); }),
      memory_(memory),
      host_(host),
      timeline_(timeline),
      sites_(sites),
      tell_(std::move(teller)) {}

std::string HostChecks::name_of_memory(Address at) const {
  const HostBlock* block = host_.find(at);
  if (block == nullptr) return allocation_at(memory_, at) != nullptr ? element_at(memory_, at) : "memory";
  if (block->reachable) return element_at(memory_, block->device + (at - block->host.start));
  return fmt::format("byte {} of a pinned buffer", with_commas(at - block->host.start));
}

void HostChecks::on_free(const HostBlock& block) {
  watch.forget(block);
  pending_.forget(block.host.start, block.host.bytes);
  if (block.device == 0) return;
  review_extents(block.device);
  pending_.forget(block.device, memory_.origin_of(block.device)->bytes);
  unset_.bytes.remove(block.device, memory_.origin_of(block.device)->bytes);
}

void HostChecks::on_work(HostWork work) {
  unset_.bytes.remove(work.touches.written);
  // A kernel that raises a flag for the host tells it when to go on, with no call.
  for (const auto& [start, block] : host_.blocks())
    if (work.touches.raised.first_in(start, block.host.bytes)) work.signals_host = true;
  for (const auto& [start, block] : host_.blocks())
    if (!work.signals_host && !timeline_.has_waited_for(work.ticket)) watch.watch(block, work);
  const HostWork later{work.name, work.site, work.ticket};
  for (const Clash& clash : pending_.add(std::move(work), timeline_))
    tell(race_between_streams(later.name, later.ticket.stream, clash, name_of_memory(clash.at)),
         {later.site, clash.site});
}

void HostChecks::on_copy(HostWork work, const std::vector<Stretch>& from, const std::vector<Stretch>& to) {
  const auto is_device = [&](Address at) {
    return host_.find(at) == nullptr && allocation_at(memory_, at) != nullptr;
  };
  const bool from_device = is_device(from[0].start), to_device = is_device(to[0].start);
  const Site site = work.site;
  ByteSet carried;  // A copy within the GPU is no use of what it moves, which stays unset.
  for (std::size_t row = 0; row < from.size(); ++row) {
    // The driver is done with pageable memory when the call returns.
    if (from_device || host_.find(from[row].start) != nullptr)
      work.touches.read.add(from[row].start, from[row].bytes);
    if (to_device || host_.find(to[row].start) != nullptr)
      work.touches.written.add(to[row].start, to[row].bytes);
    if (from_device && to_device) copy_members(unset_.bytes, from[row], carried, to[row].start);
  }
  for (const Stretch& row : from)
    if (const auto copy =
            from_device && !to_device ? unset_.judge_copy(row.start, row.bytes, memory_) : std::nullopt) {
      tell_(copy->finding, {site}, copy->is_mistake);
      break;
    }
  if (from_device != to_device) note_extent((to_device ? to : from).back(), to_device, site);
  on_work(std::move(work));
  unset_.bytes.add(carried);
}

void HostChecks::on_launch(HostWork work, const std::set<std::uint64_t>& counts, std::uint64_t threads) {
  constexpr std::size_t kMostCounts = 4096;
  if (counts_.size() < kMostCounts) counts_.insert(counts.begin(), counts.end());
  unset_.after_launch(work.touches, threads, memory_);
  for (const auto& [start, block] : host_.blocks())
    for (const auto part :
         {&UsedBytes::read, &UsedBytes::written, &UsedBytes::atomic, &UsedBytes::polled, &UsedBytes::raised})
      if (block.reachable && block.device != start) {
        ByteSet moved;
        copy_members(work.touches.*part, {block.device, block.host.bytes}, moved, start);
        (work.touches.*part).remove(block.device, block.host.bytes);
        (work.touches.*part).add(moved);
      }
  on_work(std::move(work));
}

bool HostChecks::on_host_access(Stretch stretch, bool writes) {
  const std::optional<Clash> clash = pending_.clash_with_host(stretch.start, stretch.bytes, writes);
  const HostBlock* block = clash ? host_.find(clash->at) : nullptr;
  if (block == nullptr) return false;
  const std::string memory = name_of_memory(clash->at);
  Finding finding{"early_read",
                  "",
                  {},
                  fmt::format("The host uses {}, which {} writes, without waiting for it. That call returned "
                              "at once, so the result may not be there yet.",
                              memory, clash->name),
                  "Call `cudaDeviceSynchronize`, or wait for that stream, first."};
  if (!clash->writes)
    finding = {"early_write",
               "",
               {},
               fmt::format("The host reuses {} while {} may still have to read it. That call returned at "
                           "once, so it can get the new value in place of the old.",
                           memory, clash->name),
               "Wait for that stream, or for an event recorded after the call, first. Or give each call a "
               "buffer of its own."};
  // Once is enough for each buffer, and the program then runs at full speed.
  const bool was_closed = watch.is_closed(stretch);
  if (was_closed) watch.open();
  watch.forget(*block);
  pending_.forget(block->host.start, block->host.bytes);
  tell(std::move(finding), {in_call_ ? 0 : sites_.here(), clash->site});
  if (was_closed) watch.close(timeline_);
  return true;
}

void HostChecks::note_extent(Stretch stretch, bool to_device, Site site) {
  const Address allocation = memory_.origin_of(stretch.start)->pointer;
  Copied& copied = copied_[{allocation, to_device}];
  if (stretch.end() - allocation > copied.bytes) copied = {stretch.end() - allocation, site};
}

// Only at the end is it known that no later copy takes the rest.
void HostChecks::review_extents(Address pointer) {
  const Allocation& allocation = *memory_.origin_of(pointer);
  for (const bool to_device : {true, false}) {
    const auto entry = copied_.extract({pointer, to_device});
    if (!entry || !allocation.element || allocation.space != Space::Global) continue;
    const std::uint64_t bytes = entry.mapped().bytes, size = allocation.element->bytes;
    // A copy in that leaves the rest unset is told of where that is read.
    if (size < 2 || bytes <= size || bytes * size != allocation.bytes || !counts_.contains(bytes) ||
        unset_.bytes.first_in(pointer, allocation.bytes))
      continue;
    tell({"missing_sizeof",
          "",
          {},
          fmt::format("This copy moves {0} bytes, and {1} has {0} elements of {2} bytes each. No other copy "
                      "moves the rest.",
                      with_commas(bytes), ticked(allocation.name), size),
          "A size is in bytes: multiply the count by `sizeof` the element."},
         {entry.mapped().site});
  }
}

void HostChecks::before_call() {
  in_call_ = true;
  watch.open();
}

void HostChecks::after_call() {
  pending_.drop_finished(timeline_);
  watch.close(timeline_);
  in_call_ = false;
}

void HostChecks::finish() {
  before_call();
  while (!copied_.empty()) review_extents(copied_.begin()->first.first);
}

}  // namespace warpwalk::runtime
