// Time travel: any cycle is reached by replaying from the checkpoint before it.
#pragma once

#include <functional>
#include <map>

#include "core/analysis/run.h"
#include "core/base/packing.h"
#include "core/session/recent.h"

namespace warpwalk {

struct Snapshot {
  Run run;
  Recent recent;

  // Observers hear of each event before `recent` does, so they can ask it what came before.
  void advance_to(Cycle cycle, std::vector<Observer*> observers = {});
  // The warp instructions so far: what it costs to replay the run up to here.
  [[nodiscard]] std::uint64_t work() const { return run.device().instructions; }
};

// A snapshot, packed to be kept.
class Checkpoint {
 public:
  explicit Checkpoint(Snapshot snapshot);

  [[nodiscard]] Snapshot restore() const;
  void restore_over(Snapshot& snapshot) const;  // Quicker, since it reuses the snapshot's memory.
  [[nodiscard]] Cycle cycle() const { return remainder_.run.now(); }
  [[nodiscard]] std::uint64_t work() const { return remainder_.work(); }
  [[nodiscard]] std::uint64_t bytes_held() const;

 private:
  [[nodiscard]] Snapshot unpack(Run* spare) const;

  Snapshot remainder_;  // Without what `packed_` holds.
  Packed packed_;
};

// Chooses how many cycles to run at a time, so that each stretch takes a few milliseconds.
class Pace {
 public:
  void advance(Snapshot& snapshot, Cycle limit, const std::vector<Observer*>& observers);

 private:
  Cycle stride_ = 8;
};

class History {
 public:
  // Asked between stretches of a replay, with the cycle reached; false gives up.
  using KeepGoing = std::function<bool(Cycle)>;

  struct Budget {
    std::uint64_t bytes = 384ULL << 20;  // For checkpoints, and the runs that are under way beside them.
    std::uint64_t least_spacing = 2048;  // In warp instructions.
    std::size_t checkpoints = 96;
  };

  History(const Run& start, Budget budget);

  [[nodiscard]] const Snapshot& cursor() const { return cursor_; }
  // Stops at the end of the run. Leaves checkpoints ever closer to `cycle`, so that stepping back is quick.
  void seek(Cycle cycle, const std::vector<Observer*>& observers = {}, const KeepGoing& keep_going = {});
  // Like seek, but forwards only and skipping nothing, so that the observers hear every event.
  void advance(Cycle cycle, const std::vector<Observer*>& observers, const KeepGoing& keep_going = {});
  // Names a cycle that is likely to be wanted next, or kNever. Each call of `scout` then does a few
  // milliseconds of the replay to it, and a seek takes over whatever has been done.
  void expect(Cycle cycle);
  void scout(const std::vector<Observer*>& observers);
  [[nodiscard]] bool is_scouting() const { return expected_ != kNever; }
  // The last checkpoint that is not after `cycle`.
  [[nodiscard]] const Checkpoint& checkpoint_for(Cycle cycle) const;
  // Keeps a snapshot of a run that is exploring ahead, if it is far enough from the others.
  void offer(const Snapshot& snapshot);

  [[nodiscard]] std::size_t checkpoint_count() const { return checkpoints_.size(); }
  [[nodiscard]] std::uint64_t bytes_held() const;

 private:
  void keep_if_useful(const Snapshot& snapshot, Cycle goal);
  void keep(const Snapshot& snapshot);
  void drop_least_useful(Cycle newest);

  Budget budget_;
  Snapshot cursor_;
  std::map<Cycle, Checkpoint> checkpoints_;
  std::uint64_t spacing_;
  std::uint64_t spread_ = 48;  // How many checkpoints to spread over the run; the rest gather at the cursor.
  std::optional<Snapshot> scout_;
  Cycle expected_ = kNever;
  Pace scout_pace_;
};

}  // namespace warpwalk
