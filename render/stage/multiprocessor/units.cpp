#include "render/stage/multiprocessor/units.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/exec/step.h"
#include "core/narration/shown_opcode.h"
#include "render/stage/multiprocessor/background.h"
#include "render/stage/parts/lanes.h"
#include "render/stage/parts/unit_banks.h"

namespace warpwalk {
namespace {

std::span<const InFlight> recent_issues(const Frame& frame, std::uint32_t scheduler) {
  return frame.recent.issues_of(frame.selection.seat.multiprocessor, scheduler);
}

// The kind of unit that the instruction itself asks for, whichever lanes this chip does it on.
Work work_of(const Frame& frame, const InFlight& issue) {
  constexpr std::array kByUnit{Work::Int,       Work::Fp32,    Work::Fp64,   Work::Special,
                               Work::LoadStore, Work::Texture, Work::Matrix, Work::Scalar};
  const ptx::Unit own = frame.plan().launch.kernel->steps->at[issue.pc].cost.unit;
  return kByUnit[static_cast<unsigned>(issue.unit == ptx::Unit::Fp32 ? own : issue.unit)];
}

// A load leaves its unit long before its data comes back.
bool is_in_use(const StageContext& stage, const UnitBank& bank, std::uint32_t scheduler) {
  constexpr Cycle kLeastLit = 2;
  if (bank.does[0] == Work::BulkCopy)
    return std::ranges::any_of(jobs_under_way(stage), [&](const AsyncJob& job) {
      return stage.frame.instruction(job.pc).semantics.queue == ptx::Queue::BulkCopies;
    });
  const Cycle in_memory_unit = std::max<Cycle>(kLeastLit, stage.frame.preset().latency.alu);
  return !stage.frame.ended() &&
         std::ranges::any_of(recent_issues(stage.frame, scheduler), [&](const InFlight& issue) {
           if (issue.pc == ptx::kNoPc) return false;
           const Work work = work_of(stage.frame, issue);
           const bool waits_for_memory = work == Work::LoadStore || work == Work::Texture;
           const Cycle until = waits_for_memory ? issue.start + in_memory_unit
                                                : std::max(issue.done, issue.start + kLeastLit);
           return std::ranges::count(bank.does, work) > 0 && !stage.is_before(issue.start) &&
                  stage.is_before(until + 1);
         });
}

void explain_bank(const StageContext& stage, const UnitBank& bank, Rect place, std::uint32_t scheduler) {
  const bool is_tensor_core = bank.does[0] == Work::Matrix;
  stage.explain(is_tensor_core ? "tensor" : "unit",
                is_tensor_core ? scheduler
                               : scheduler << 8 | static_cast<unsigned>(bank.does[0]) << 4 | bank.does.size(),
                place, {"", bank.term});
}

// A row of lanes for each cycle of latency. A warp wider than the lanes goes down them a slice at a time.
class PipelinePicture {
 public:
  PipelinePicture(const StageContext& stage, std::span<const WarpRow> warps)
      : stage_(stage),
        warps_(warps),
        preset_(stage.frame.preset()),
        own_lanes_(std::max(1U, preset_.multiprocessor.fp32_lanes / preset_.multiprocessor.schedulers)),
        lanes_(std::min(own_lanes_, preset_.multiprocessor.warp_width)),
        slices_(divide_up(preset_.multiprocessor.warp_width, lanes_)) {}

  void draw(Rect area, std::uint32_t scheduler) {
    constexpr unsigned kMostRows = 24;
    const Theme& theme = stage_.theme;
    if (area.h > 48) draw_size(area.cut_top(15, gap::kTight).moved(0, -2));
    stage_.explain("pipeline", scheduler, area, {"", "CUDA core"});
    area_ = area.w > 250 ? Rect{area.x + 11, area.y, area.w - 19, area.h} : area;  // Under the warps' lanes.
    const unsigned depth = std::clamp(preset_.latency.alu, 1U, kMostRows);
    const Grid rows{area_, 1, depth, area.h < 8 * static_cast<float>(depth) || depth > 8 ? 1.F : 3.F};
    first_row_ = rows.cell(0);
    for (unsigned row = 0; row < depth; ++row)
      draw_empty_lanes(stage_.canvas, rows.cell(row), lanes_, theme.well);

    for (const InFlight& issue : recent_issues(stage_.frame, scheduler)) {
      const bool is_arithmetic = issue.pc != ptx::kNoPc && issue.unit <= ptx::Unit::Special;
      for (unsigned slice = 0; is_arithmetic && slice < slices_; ++slice) draw_slice(issue, slice);
    }
    for (const auto& [y, opcode] : labels_)
      draw_pill(y, opcode, {font::kSmall, theme.good, Face::MonoBold, Align::Centre});
    if (idle_)
      draw_pill(area_.centre().y, area_.w > 140 ? "no arithmetic to do" : "idle",
                {font::kSmall, theme.muted, Face::Regular, Align::Centre});
  }

 private:
  static constexpr float kPillHeight = 17;

  struct Label {
    float y;
    std::string_view opcode;
  };

  void draw_size(Rect area) const {
    const unsigned depth = preset_.latency.alu;
    const std::string size = fmt::format("{} arithmetic lanes, {} deep", own_lanes_, counted(depth, "cycle"));
    const std::string full =
        slices_ > 1 ? fmt::format("{}; a warp enters over {} cycles", size, slices_) : size;
    stage_.canvas.text_if_fits(area, {full, size, fmt::format("{} lanes, {} deep", own_lanes_, depth)},
                               {font::kSmall, stage_.theme.muted});
  }

  // In its first cycle a slice comes down to the first row, and in the others it moves on to the last.
  void draw_slice(const InFlight& issue, unsigned slice) {
    const auto latency = static_cast<float>(issue.done - issue.start);
    const auto age = static_cast<float>(stage_.time - static_cast<double>(issue.start + slice));
    if (age <= 0 || age >= latency + 1) return;
    idle_ = false;
    const float down = std::clamp((age - 1) / std::max(1.F, latency - 1), 0.F, 1.F);
    Rect place = first_row_.moved(0, down * (area_.h - first_row_.h));
    const auto source = std::ranges::find_if(warps_, [&](const WarpRow& row) {
      return row.seat.slot == issue.slot && row.seat.warp == issue.warp;
    });
    if (age < 1 && slice == 0 && source != warps_.end())
      place.y = mix(source->area.bottom() - first_row_.h, first_row_.y, ease(age));

    const Color color =
        mix(stage_.theme.good, stage_.theme.well, std::clamp(age - 1, 0.F, latency) / latency * 0.55F);
    const auto fade = stage_.canvas.faded(std::min({1.F, 2 * age, latency + 1 - age}));
    const LaneMask lit = LaneMask{issue.lanes.bits >> slice * lanes_} & LaneMask::first(lanes_);
    draw_lanes(stage_.canvas, place, lanes_, lit, {}, color);
    if (slice == 0 && age >= 0.9F && age <= latency + 0.3F) add_label(place.centre().y, issue.pc);
  }

  void add_label(float y, ptx::Pc pc) {
    if (std::ranges::none_of(labels_,
                             [&](const Label& label) { return std::abs(label.y - y) < kPillHeight; }))
      labels_.push_back({y, shown_opcode(stage_.frame.instruction(pc))});
  }

  void draw_pill(float y, std::string_view text, TextStyle style) const {
    // It covers a row that is only a little taller, which would peep out in slivers.
    const float height =
        first_row_.h < kPillHeight + 6 ? std::max(kPillHeight, first_row_.h + 2) : kPillHeight;
    const Rect pill = Rect::around({area_.centre().x, y}, stage_.canvas.measure(text, style) + 16, height);
    if (pill.w > area_.w) return;
    stage_.canvas.box(pill, stage_.theme.raised, corner::kPanel);
    stage_.canvas.text_if_fits(pill, {text}, style);
  }

  const StageContext& stage_;
  std::span<const WarpRow> warps_;
  const Preset& preset_;
  unsigned own_lanes_, lanes_, slices_;  // What the scheduler has, and of those what one warp uses.
  Rect area_, first_row_;
  std::vector<Label> labels_;
  bool idle_ = true;
};

}  // namespace

void draw_units(const StageContext& stage, Rect area, std::uint32_t scheduler,
                std::span<const WarpRow> warps) {
  const Rect banks = area.cut_bottom(std::clamp(area.h * 0.42F, 31.F, 100.F), 5);
  PipelinePicture(stage, warps).draw(area, scheduler);
  draw_partition_banks(stage.canvas, banks, UnitBanks(stage.frame.preset()).of_partition,
                       [&](const UnitBank& bank, Rect place) {
                         explain_bank(stage, bank, place, scheduler);
                         return is_in_use(stage, bank, scheduler);
                       });
}

void draw_shared_units(const StageContext& stage, Rect& area) {
  const std::uint32_t schedulers = stage.frame.preset().multiprocessor.schedulers;
  const std::vector<UnitBank> banks = UnitBanks(stage.frame.preset()).shared;
  if (banks.empty()) return;
  draw_bank_row(stage.canvas, area.cut_bottom(19, gap::kSnug), banks, [&](const UnitBank& bank, Rect place) {
    explain_bank(stage, bank, place, schedulers);
    for (std::uint32_t scheduler = 0; scheduler < schedulers; ++scheduler)
      if (is_in_use(stage, bank, scheduler)) return true;
    return false;
  });
}

}  // namespace warpwalk
