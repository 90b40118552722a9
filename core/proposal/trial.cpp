#include "core/proposal/trial.h"

#include <algorithm>

#include "core/analysis/run.h"
#include "core/base/byte_set.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

class UseWatch : public Observer {
 public:
  UseWatch(const Plan& plan, const DeviceMemory& memory)
      : plan_(plan),
        memory_(memory),
        device_(memory.allocations().size()),
        shared_(plan.shared.size()),
        accesses_(plan.launch.grid.volume()),
        busy_(accesses_.size() * plan.warps_per_block) {}

  void on_issue(const Issue& issue) override {
    for (const Access& access : issue.accesses) {
      if (access.space == Space::Shared || access.space == Space::Local) continue;
      const LaneMask lanes = access.footprint.active;
      count(*issue.block, issue.warp, lanes);
      for (const unsigned lane : lanes) {
        touch_device(access.pointer[lane], access.footprint.bytes, access.kind);
        if (access.kind == AccessKind::Store) stored_.add(access.pointer[lane], access.footprint.bytes);
      }
    }
  }

  void on_fault(Cycle /*now*/, const Fault& fault) override {
    ++faulted_lanes;
    if (fault.kind != Fault::Kind::OutOfBounds) return;
    const std::uint64_t array = ptx::shared_array_of(fault.value);
    if (ptx::region_of(fault.value) == ptx::Region::Shared && array < shared_.size())
      touch(shared_[array], static_cast<std::uint32_t>(fault.value) - plan_.shared[array].pointer,
            fault.bytes, fault.access);
    if (ArrayUse* use = touch_device(fault.value, fault.bytes, fault.access)) {
      use->overruns_by_store |= fault.access == AccessKind::Store;
      count(*fault.block, fault.warp, LaneMask::only(fault.lane));
    }
  }

  void describe(TrialRun& trial) const {
    constexpr std::uint64_t kStrideOrBorder = 16;  // Such gaps are the kernel's own doing.
    std::uint64_t spanned = 0, written = 0, busy = 0;
    for (std::size_t index = 0; index < device_.size(); ++index) {
      const Allocation& array = memory_.allocations()[index];
      add(trial, array.name, device_[index], array.bytes, array.element);
      trial.has_effect |= device_[index].is_stored || device_[index].is_updated;
      Address last_end = 0;
      stored_.for_each_run(array.pointer, array.bytes, [&](Address start, std::uint64_t bytes) {
        const std::uint64_t gap = last_end != 0 ? start - last_end : 0;
        written += bytes + (gap <= kStrideOrBorder ? gap : 0);
        spanned += bytes + gap;
        last_end = start + bytes;
        return true;
      });
    }
    for (std::size_t index = 0; index < shared_.size(); ++index) {
      const SharedArray& array = plan_.shared[index];
      const std::vector<ptx::SharedVariable>& declared = plan_.program().shared;
      if (index >= declared.size())
        add(trial, array.name, shared_[index], array.bytes, array.element);
      else if (declared[index].is_dynamic && shared_[index].end > 0)
        trial.dynamic_shared_reached = shared_[index].end;
    }
    for (const LaneMask lanes : busy_) busy += lanes.count();
    trial.accesses_by_block = accesses_;
    trial.busy_share =
        static_cast<double>(busy) / static_cast<double>(accesses_.size() * plan_.threads_per_block);
    if (spanned != 0) trial.written_share = static_cast<double>(written) / static_cast<double>(spanned);
  }

  std::uint64_t faulted_lanes = 0;

 private:
  static void add(TrialRun& trial, const std::string& name, ArrayUse use, std::uint64_t bytes,
                  const DataTypePtr& element) {
    use.bytes = bytes;
    if (element && element->bytes > 0) use.element_bytes = element->bytes;
    if (use.first < use.end) trial.arrays[name] = use;
  }

  static void touch(ArrayUse& use, std::uint64_t offset, std::uint32_t bytes, AccessKind kind) {
    use.first = std::min(use.first, static_cast<std::int64_t>(offset));
    use.end = std::max(use.end, static_cast<std::int64_t>(offset + bytes));
    (kind == AccessKind::Load    ? use.is_loaded
     : kind == AccessKind::Store ? use.is_stored
                                 : use.is_updated) = true;
  }

  ArrayUse* touch_device(Address pointer, std::uint32_t bytes, AccessKind kind) {
    const std::uint64_t index = ptx::allocation_of(pointer);
    if (index >= device_.size()) return nullptr;
    touch(device_[index], pointer - ptx::device_pointer(index), bytes, kind);
    return &device_[index];
  }

  void count(const Block& block, std::uint32_t warp, LaneMask lanes) {
    accesses_[block.number] += lanes.count();
    busy_[block.number * plan_.warps_per_block + warp] |= lanes;
  }

  const Plan& plan_;
  const DeviceMemory& memory_;
  std::vector<ArrayUse> device_, shared_;
  std::vector<std::uint64_t> accesses_;
  std::vector<LaneMask> busy_;
  ByteSet stored_;
};

}  // namespace

TrialBench::TrialBench(const Scene& scene, const Preset& preset, const Limits& limits)
    : workspace_(scene, preset, {Build::Optimised, 0, limits}),
      kernel_(workspace_.kernel_for(scene)),
      signature_(workspace_.signature_for(scene)) {}

TrialRun TrialBench::run(const KernelCall& call, TrialKind kind) {
  constexpr std::uint64_t kSlice = 2048, kMostFaultedLanes = 40'000, kSetUp = 2000, kBytesAnInstruction = 256;
  const std::uint64_t most_instructions = kind == TrialKind::Long    ? 8'000'000
                                          : kind == TrialKind::Probe ? 100'000
                                                                     : 600'000;
  workspace_.memory = first_memory_;
  workspace_.buffers = variables_;
  work_ += kSetUp;
  const std::shared_ptr<const Plan> plan = workspace_.plan(call);
  UseWatch watch(*plan, workspace_.memory);
  Run run(plan, workspace_.memory, {.mode = Mode::Values, .check = kind == TrialKind::Checked});
  while (!run.ended() && run.device().instructions < most_instructions &&
         watch.faulted_lanes < kMostFaultedLanes)
    run.work(kSlice, std::array<Observer*, 1>{&watch});
  work_ += run.device().instructions + watch.faulted_lanes / 4;
  for (const Buffer& buffer : workspace_.buffers) work_ += buffer.bytes() / kBytesAnInstruction;

  TrialRun trial{.has_effect = !run.device().output->empty(), .ended = run.ended()};
  for (const Finding& finding : run.findings()) {
    if (finding.kind == "out_of_bounds" || finding.kind == "misaligned" || finding.kind == "assertion")
      ++trial.faults;
    else if (trial.mistake.empty())
      trial.mistake = finding.kind;
  }
  watch.describe(trial);
  for (const Buffer& buffer : workspace_.buffers)
    if (trial.arrays.contains(buffer.name)) trial.arrays[buffer.name].element_bytes = buffer.element->bytes;
  return trial;
}

bool TrialBench::is_spent() const { return work_ > 3'000'000; }

std::vector<Buffer> TrialBench::blank_constants() const {
  std::vector<Buffer> blank;
  for (const Buffer& variable : variables_)
    if (variable.space == Space::Constant &&
        bytes_of(variable, first_memory_).find_first_not_of('\0') == std::string::npos)
      blank.push_back(variable);
  return blank;
}

}  // namespace warpwalk
