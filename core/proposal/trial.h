// Trial runs of a launch, and what they show of the arrays and the threads that it really uses.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/scene/workspace.h"

namespace warpwalk {

// Offsets are in bytes from the array's start, and count the accesses that missed it too.
struct ArrayUse {
  std::int64_t first = INT64_MAX, end = INT64_MIN;
  std::uint64_t bytes = 0, element_bytes = 1;
  bool is_loaded = false, is_stored = false, is_updated = false;  // The last is by an atomic.
  bool overruns_by_store = false;

  [[nodiscard]] bool overruns() const { return end > static_cast<std::int64_t>(bytes); }
  [[nodiscard]] std::uint64_t elements_reached() const {
    return end > 0 ? divide_up(static_cast<std::uint64_t>(end), element_bytes) : 0;
  }
};

struct TrialRun {
  std::size_t faults = 0;                  // Findings that other sizes might cure.
  std::string mistake;                     // The kind of the first of the others.
  std::map<std::string, ArrayUse> arrays;  // Those that were used, by name; shared ones only if overrun.
  std::uint64_t dynamic_shared_reached = 0;
  std::vector<std::uint64_t> accesses_by_block;  // To device memory.
  double busy_share = 0;                         // Of the threads: those that use device memory.
  double written_share = 1;                      // Of the stretches that stores span.
  bool has_effect = false;                       // It wrote to device memory, or printed.
  bool ended = false;
};

enum class TrialKind : std::uint8_t { Probe, Checked, Long };

class TrialBench {
 public:
  TrialBench(const Scene& scene, const Preset& preset, const Limits& limits);

  TrialRun run(const KernelCall& call, TrialKind kind);  // Throws InputError for a launch that is refused.
  // Whether the trials so far have taken as long as someone who opens a file should wait.
  [[nodiscard]] bool is_spent() const;

  [[nodiscard]] const Kernel& kernel() const { return *kernel_; }
  [[nodiscard]] const KernelSignature& signature() const { return signature_; }
  [[nodiscard]] const Source& source() const { return workspace_.source(); }
  // The source's `__constant__` variables that hold only zeros.
  [[nodiscard]] std::vector<Buffer> blank_constants() const;

 private:
  Workspace workspace_;
  DeviceMemory first_memory_ = workspace_.memory;  // Each trial starts from these two.
  std::vector<Buffer> variables_ = workspace_.buffers;
  std::shared_ptr<const Kernel> kernel_;
  KernelSignature signature_;
  std::uint64_t work_ = 0;  // Warp instructions, or as long.
};

}  // namespace warpwalk
