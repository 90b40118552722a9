// What warps and multiprocessors were doing over a whole run, in bounded memory.
#pragma once

#include <array>
#include <vector>

#include "core/base/types.h"
#include "core/exec/observer.h"
#include "core/session/seating.h"

namespace warpwalk {

// The engine's stall reasons, in the few groups that a picture can tell apart.
enum class Activity : std::uint8_t { Issuing, Memory, Result, Barrier, Ready, Idle };
inline constexpr unsigned kActivities = 5;  // Without Idle.

constexpr Activity activity_of(Stall stall) {
  switch (stall) {
    case Stall::None:
      return Activity::Issuing;
    case Stall::Memory:
    case Stall::SharedMemory:
    case Stall::MemoryQueue:
      return Activity::Memory;
    case Stall::Result:
    case Stall::Branch:
      return Activity::Result;
    case Stall::Barrier:
      return Activity::Barrier;
    case Stall::UnitBusy:
    case Stall::NotSelected:
      return Activity::Ready;
    default:
      return Activity::Idle;
  }
}

// Warp-cycles of each activity for each multiprocessor, in bins that widen as the run goes on.
class ChipTimeline : public Observer {
 public:
  static constexpr std::size_t kBins = 512;
  using Bin = std::array<float, kActivities>;

  explicit ChipTimeline(std::uint32_t multiprocessors) : bins_(multiprocessors * kBins) {}
  void on_issue(const Issue& issue) override;

  [[nodiscard]] Cycle bin_cycles() const { return Cycle{1} << shift_; }
  [[nodiscard]] std::span<const Bin> row(std::uint32_t multiprocessor) const {
    return std::span(bins_).subspan(multiprocessor * kBins, kBins);
  }

 private:
  void add(std::uint32_t multiprocessor, Stall stall, Cycle from, Cycle until);
  void widen();

  std::vector<Bin> bins_;
  unsigned shift_ = 0;
};

// Every wait and issue of the warps of one multiprocessor, for as long a stretch as fits.
class WarpTimeline : public Observer {
 public:
  struct Segment {
    Cycle from = 0, until = 0;
    ptx::Pc pc = 0;  // What it issued, or waited for.
    Stall stall = Stall::None;
  };

  WarpTimeline(const Seating& seating, std::uint32_t of_multiprocessor, Cycle start);
  void on_issue(const Issue& issue) override;
  [[nodiscard]] bool full() const;

  std::uint32_t multiprocessor;
  Cycle from, until;
  std::vector<std::vector<Segment>> rows;  // By slot, then warp.

 private:
  Seating seating_;
  std::size_t segments_ = 0;
};

}  // namespace warpwalk
