#include "core/timing/memory_system.h"

#include <utility>

namespace warpwalk {
namespace {

constexpr std::uint32_t kPacketBytes = 32;

bool is_in_multiprocessor(Level level) { return level <= Level::L1; }

// Unlike spread(), this is as uneven as chance, so that neighbours sometimes share a place.
std::uint32_t scatter(std::uint64_t number, std::uint32_t count) {
  number *= 0x9E3779B97F4A7C15ULL;
  return spread(number >> 32 ^ number >> 47, count);
}

}  // namespace

MemorySystem::MemorySystem(const Plan& plan)
    : preset_(&plan.preset()),
      ports_(preset_->multiprocessors),
      adders_(preset_->memory.atomic_adders),
      channels_(preset_->dram.channels) {
  const MemorySpec& memory = preset_->memory;
  add_tier(Level::Constant, memory.constant, memory.constant.bytes);
  add_tier(Level::Texture, memory.texture, memory.texture.bytes);
  add_tier(Level::L1, memory.l1, plan.occupancy.l1_bytes);
  add_tier(Level::Middle, memory.middle, memory.middle.bytes);
  // A line is kept where it belongs, and on average in half of the other parts.
  add_tier(Level::L2, memory.l2, 2 * memory.l2.bytes / (memory.l2_copies + 1));
  add_tier(Level::L3, memory.l3, memory.l3.bytes);

  const auto exists = [&](Level level) { return !tier(level).caches.empty(); };
  const auto add_route = [&](Route route, std::optional<Level> first) {
    std::vector<Level>& levels = routes_[static_cast<unsigned>(route)];
    if (first && !exists(*first)) first = Level::L1;
    if (first && exists(*first)) levels.push_back(*first);
    if (exists(Level::Middle) && route != Route::Coherent) levels.push_back(Level::Middle);
    if (exists(Level::L2) && (memory.l2_caches_global || route == Route::Texture || route == Route::Constant))
      levels.push_back(Level::L2);
    if (exists(Level::L3)) levels.push_back(Level::L3);
    levels.push_back(Level::Dram);
  };
  add_route(Route::Global, memory.l1_caches_global ? std::optional(Level::L1) : std::nullopt);
  add_route(Route::Local, Level::L1);
  add_route(Route::Constant, Level::Constant);
  add_route(Route::Texture, Level::Texture);
  add_route(Route::Coherent, std::nullopt);

  const DramSpec& dram = preset_->dram;
  const double share = dram.efficiency * (dram.ecc ? 1 - dram.ecc_bandwidth_cost : 1);
  dram_ticks_per_byte_ = std::max<Ticks>(
      1, ticks_of(dram.channels * preset_->clock_mhz / (1000 * dram.gigabytes_per_second * share)));
  port_ticks_per_byte_ = kTicksPerCycle / memory.port_bytes_per_cycle;
  if (memory.packets_per_cycle != 0) crossbar_ticks_ = kTicksPerCycle / memory.packets_per_cycle;
}

void MemorySystem::add_tier(Level level, const CacheSpec& spec, std::uint64_t bytes) {
  const Cache cache(spec, bytes);
  if (!cache.exists()) return;
  Tier& added = tier(level);
  added.shared_by = spec.shared_by == 0 ? preset_->multiprocessors : spec.shared_by;
  added.caches.assign(divide_up(preset_->multiprocessors, added.shared_by), cache);
  added.latency = spec.latency;
  // A wide cache is many narrow slices, and each line belongs to one of them.
  added.slices = std::max(
      1U, spec.bytes_per_cycle / std::max(cache.sector_bytes(), preset_->memory.port_bytes_per_cycle));
  if (is_in_multiprocessor(level)) added.slices = 1;
  added.pipes.resize(added.caches.size() * added.slices);
  added.ticks_per_byte = kTicksPerCycle * added.slices / std::max(spec.bytes_per_cycle, 1U);
}

Pipe& MemorySystem::pipe_for(Tier& tier, std::uint32_t instance, Address address) {
  return tier.pipes[instance * tier.slices + spread(address / kLineBytes, tier.slices)];
}

Cycle MemorySystem::dram_latency(Address address) const {
  const DramSpec& dram = preset_->dram;
  Digest place;
  place.add(address / kLineBytes);
  const auto most = static_cast<std::uint32_t>(dram.latency * dram.latency_spread);
  return dram.latency - most + spread(place.value(), 2 * most + 1);
}

Cycle MemorySystem::use_dram(Cycle now, Address address, std::uint32_t bytes, std::uint64_t& total) {
  const DramSpec& dram = preset_->dram;
  total += bytes;
  // Each stretch of addresses covers every channel once, from a place of its own.
  const std::uint64_t piece = address / dram.channel_bytes;
  Pipe& channel = channels_[(piece + scatter(piece / dram.channels, dram.channels)) % dram.channels];
  return channel.book(now, std::max(bytes, dram.burst_bytes) * dram_ticks_per_byte_);
}

Cycle MemorySystem::send_packets(const Sender& sender, unsigned packets) {
  return std::max(ports_[sender.multiprocessor].out.book(sender.now, packets * kTicksPerCycle),
                  crossbar_.book(sender.now, packets * crossbar_ticks_));
}

Cache::Line& MemorySystem::claim(Cache& cache, Address address, Cycle now) {
  Cache::Line evicted;
  Cache::Line& line = cache.claim(address, evicted);
  const Address old = Address{evicted.tag} * cache.line_bytes();
  if (evicted.patchy != 0)
    use_dram(now, old, cache.sector_bytes() * std::popcount(evicted.patchy), dram_read_bytes_);
  if (evicted.dirty != 0)
    line.ready =
        now + use_dram(now, old, cache.sector_bytes() * std::popcount(evicted.dirty), dram_write_bytes_);
  return line;
}

// Returns when the bytes reach the multiprocessor.
Cycle MemorySystem::read(const Sender& sender, unsigned depth, Address address, std::uint32_t bytes,
                         Trip& trip) {
  const std::vector<Level>& route = routes_[static_cast<unsigned>(sender.route)];
  const Level level = route[depth];
  const Cycle now = sender.now;
  trip.served_by = std::max(trip.served_by, level);
  const bool crosses_port =
      !is_in_multiprocessor(level) && (depth == 0 || is_in_multiprocessor(route[depth - 1]));
  Cycle wait = crosses_port ? ports_[sender.multiprocessor].in.book(now, bytes * port_ticks_per_byte_) : 0;
  if (crosses_port && !std::exchange(has_asked_, true)) wait = std::max(wait, send_packets(sender, 1));
  if (level == Level::Dram) {
    // A fill that belongs to another part of the L2 than the one that asked crosses the chip too, with a
    // request and a header for each four packets.
    const std::uint32_t parts = preset_->memory.l2_copies;
    const Ticks crossing = bytes / kPacketBytes * crossbar_ticks_ * 6 / 4;
    if (parts > 1) wait = std::max(wait, crossbar_.book(now, crossing * (parts - 1) / parts));
    return now + std::max(wait, use_dram(now, address, bytes, dram_read_bytes_)) + dram_latency(address);
  }

  Tier& here = tier(level);
  const std::uint32_t instance = sender.multiprocessor / here.shared_by;
  Cache& cache = here.caches[instance];
  if (!is_in_multiprocessor(level))
    wait = std::max(wait, pipe_for(here, instance, address).book(now, bytes * here.ticks_per_byte));
  const std::uint32_t line_bytes = cache.line_bytes(), sector_bytes = cache.sector_bytes();
  // DRAM cannot deliver less than a burst, so the last cache keeps all of it.
  const std::uint32_t fill = route[depth + 1] == Level::Dram
                                 ? std::clamp(preset_->dram.burst_bytes, sector_bytes, line_bytes)
                                 : sector_bytes;
  Cycle done = now + wait + here.latency;
  for (Address at = address, end = address + bytes; at < end; at = (at | (line_bytes - 1)) + 1) {
    Cache::Line& line = claim(cache, at, now);
    unsigned missing = cache.sectors_of(at, end - at) & ~line.valid;
    if (missing == 0 && line.ready > done) trip.waits_for_fill = true;
    for (; missing != 0; missing &= ~line.valid) {
      const Address start =
          ((at & ~Address{line_bytes - 1}) + Address{sector_bytes} * std::countr_zero(missing)) &
          ~Address{fill - 1};
      trip.missed |= 1U << static_cast<unsigned>(level);
      line.valid |= cache.sectors_of(start, fill);
      line.ready = std::max(line.ready, read(sender, depth + 1, start, fill, trip));
    }
    done = std::max(done, line.ready);
  }
  return done;
}

void MemorySystem::load(const Sender& sender, Trip& trip) {
  trip.served_by = Level::Register;
  if (sender.starts_line) has_asked_ = false;
  trip.done = read(sender, 0, trip.address, trip.bytes, trip);
  const std::uint32_t around = preset_->memory.constant_fetch_bytes;
  if (sender.route != Route::Constant || trip.missed == 0 || around == 0) return;
  Trip neighbours;
  read(sender, 0, trip.address / around * around, around, neighbours);
}

// Stores pass through the multiprocessor's own caches to the first one that the whole chip agrees on.
Cycle MemorySystem::write(const Sender& sender, Trip& trip) {
  const Cycle now = sender.now;
  const std::uint32_t sent = sender.merges ? 0 : trip.bytes;
  Cycle wait =
      send_packets(sender, sent / kPacketBytes + (sent != 0 && sender.starts_line && sender.leaves_gaps));
  trip.served_by = routes_[static_cast<unsigned>(Route::Coherent)][0];
  if (trip.served_by == Level::Dram) {
    wait = std::max(wait, use_dram(now, trip.address, trip.bytes, dram_write_bytes_));
    trip.done = now + wait + preset_->dram.latency;
    return now + wait;
  }
  Tier& here = tier(trip.served_by);
  const std::uint32_t instance = sender.multiprocessor / here.shared_by;
  Cache& cache = here.caches[instance];
  wait = std::max(wait, pipe_for(here, instance, trip.address).book(now, sent * here.ticks_per_byte));
  Cache::Line& line = claim(cache, trip.address, now);
  if (line.valid == 0 && line.ready > now)
    wait = std::max(wait, line.ready - now);  // The old line must leave first.
  // A second store to a sector is taken to complete it.
  const std::uint16_t sectors = cache.sectors_of(trip.address, trip.bytes);
  line.patchy = (line.patchy & ~sectors) | (sender.leaves_gaps ? sectors & ~line.valid : 0);
  line.valid |= sectors;
  line.dirty |= sectors;
  trip.done = now + wait + here.latency;
  return now + wait;
}

Cycle MemorySystem::store(const Sender& sender, Trip& trip) {
  if (Tier& l1 = tier(Level::L1); sender.route == Route::Local && !l1.caches.empty()) {
    Cache& cache = l1.caches[sender.multiprocessor / l1.shared_by];
    claim(cache, trip.address, sender.now).valid |= cache.sectors_of(trip.address, trip.bytes);
  }
  return write(sender, trip);
}

// Returns when the atomic finds room in its multiprocessor's share of the queues. Nothing passes it until
// then.
Cycle MemorySystem::hold_atomic(const Sender& sender, Ticks work, Cycle done) {
  Port& port = ports_[sender.multiprocessor];
  const Cycle now = sender.now;
  const auto part = [](std::uint64_t whole, std::uint64_t share, std::uint64_t of) {
    return static_cast<std::uint64_t>(static_cast<double>(whole) * static_cast<double>(share) /
                                      static_cast<double>(of));
  };
  port.owed = work + (port.until > now ? part(port.owed, port.until - now, port.until - port.since) : 0);
  port.since = now;
  port.until = std::max(port.until, done);
  const Ticks room = kTicksPerCycle * preset_->memory.atomic_backlog / preset_->multiprocessors;
  if (room == 0) return done;
  if (port.owed <= room) return now;
  const Cycle accepted = now + part(done - now, port.owed - room, port.owed);
  port.out.book(accepted, 0);
  return accepted;
}

Cycle MemorySystem::update(const Sender& sender, Trip& trip, unsigned turns) {
  const MemorySpec& memory = preset_->memory;
  has_asked_ = true;  // The operands' own packets ask.
  trip.served_by = Level::Register;
  const Cycle fetched = read(sender, 0, trip.address, trip.bytes, trip);
  const Level source = trip.served_by;
  const std::uint32_t place = scatter(trip.address / memory.atomic_unit_bytes, memory.atomic_adders);
  Adder& adder = adders_[place];
  // A turn that needs the last one's sum waits for it, and twice as long for a float. Whole sectors stream.
  const bool follows = std::exchange(adder.last, trip.address) == trip.address;
  const double each = memory.atomic_cycles * (follows && sender.adds_floats ? 2 : 1);
  const Ticks work =
      ticks_of((turns - 1) * each + (follows || sender.leaves_gaps ? each : std::min(each, 1.0)));
  const Cycle queued = adder.pipe.book(sender.now, work);
  const Cycle accepted = write(sender, trip);
  trip.done = std::max({fetched, trip.done, trip.done - (accepted - sender.now) + queued});
  if (place % memory.l2_copies != sender.multiprocessor % memory.l2_copies) trip.done += memory.far_latency;
  trip.served_by = source;
  return std::max(accepted, hold_atomic(sender, work, sender.now + queued));
}

const Cache* MemorySystem::cache(Level level, std::uint32_t multiprocessor) const {
  const Tier& wanted = tiers_[static_cast<unsigned>(level)];
  return wanted.caches.empty() ? nullptr : &wanted.caches[multiprocessor / wanted.shared_by];
}

void MemorySystem::add_to(Digest& digest) const {
  for (const Tier& each : tiers_) {
    for (const Cache& cache : each.caches) cache.add_to(digest);
    digest.add_all(each.pipes);
  }
  digest.add_all(ports_);
  digest.add_all(adders_);
  digest.add_all(channels_);
  digest.add_all(std::array{crossbar_.busy_until, dram_read_bytes_, dram_write_bytes_});
}

std::uint64_t MemorySystem::bytes_held() const {
  std::uint64_t bytes = adders_.size() * sizeof(Adder);
  for (const Tier& each : tiers_)
    for (const Cache& cache : each.caches) bytes += cache.bytes_held();
  return bytes;
}

}  // namespace warpwalk
