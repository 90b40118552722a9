// The caches and DRAM: how long a transaction takes, given all that came before it.
#pragma once

#include "core/exec/launch.h"
#include "core/exec/observer.h"
#include "core/timing/cache.h"
#include "core/timing/pipe.h"

namespace warpwalk {

// Packets, slices and DRAM take addresses in lines of this size, whatever the caches' own.
inline constexpr std::uint32_t kLineBytes = 128;

class MemorySystem {
 public:
  explicit MemorySystem(const Plan& plan);

  // The nearest cache that an access may use.
  enum class Route : std::uint8_t { Global, Local, Constant, Texture, Coherent };
  static constexpr unsigned kRoutes = 5;

  struct Sender {
    std::uint32_t multiprocessor = 0;
    Route route = Route::Global;
    Cycle now = 0;
    bool starts_line = true;  // The first transaction of a line carries the packet for all of it.
    bool leaves_gaps = false;
    bool merges = false;  // A store that joins one which has not left yet.
    bool adds_floats = false;
  };

  // Each books the transaction's turns along its way, and fills in the rest of the trip. A trip takes as long
  // as the latency of the level that serves it, plus the longest queue that it meets.
  void load(const Sender& sender, Trip& trip);
  // Returns when the store has been taken on, so that its block may end.
  Cycle store(const Sender& sender, Trip& trip);
  // The same for an atomic, whose lanes need this many turns of an adder.
  Cycle update(const Sender& sender, Trip& trip, unsigned turns);

  [[nodiscard]] const Cache* cache(Level level, std::uint32_t multiprocessor) const;
  [[nodiscard]] std::uint64_t dram_read_bytes() const { return dram_read_bytes_; }
  [[nodiscard]] std::uint64_t dram_write_bytes() const { return dram_write_bytes_; }

  void add_to(Digest& digest) const;
  [[nodiscard]] std::uint64_t bytes_held() const;

 private:
  struct Tier {
    std::vector<Cache> caches;
    std::vector<Pipe> pipes;  // `slices` for each cache.
    std::uint32_t shared_by = 1, slices = 1, latency = 0;
    Ticks ticks_per_byte = 0;
  };
  struct Port {
    Pipe in, out;
    // The adders' work that its atomics still needed at `since`. It is taken to shrink evenly until `until`.
    Ticks owed = 0;
    Cycle since = 0, until = 0;
  };
  struct Adder {
    Pipe pipe;
    Address last = 0;
  };

  void add_tier(Level level, const CacheSpec& spec, std::uint64_t bytes);
  Tier& tier(Level level) { return tiers_[static_cast<unsigned>(level)]; }
  Pipe& pipe_for(Tier& tier, std::uint32_t instance, Address address);
  Cache::Line& claim(Cache& cache, Address address, Cycle now);
  Cycle read(const Sender& sender, unsigned depth, Address address, std::uint32_t bytes, Trip& trip);
  Cycle send_packets(const Sender& sender, unsigned packets);
  Cycle write(const Sender& sender, Trip& trip);
  [[nodiscard]] Cycle dram_latency(Address address) const;
  Cycle hold_atomic(const Sender& sender, Ticks work, Cycle done);
  Cycle use_dram(Cycle now, Address address, std::uint32_t bytes, std::uint64_t& total);

  const Preset* preset_;  // Owned by the plan, which the machine keeps.
  std::array<Tier, kLevels> tiers_;
  std::array<std::vector<Level>, kRoutes> routes_;  // Each ends with DRAM.
  std::vector<Port> ports_;
  std::vector<Adder> adders_;
  std::vector<Pipe> channels_;
  Pipe crossbar_;
  bool has_asked_ = false;  // For the line that is being loaded.
  Ticks port_ticks_per_byte_ = 0, crossbar_ticks_ = 0, dram_ticks_per_byte_ = 0;
  std::uint64_t dram_read_bytes_ = 0, dram_write_bytes_ = 0;
};

}  // namespace warpwalk
