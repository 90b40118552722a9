#include "render/stage/multiprocessor/units.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/narration/caption.h"
#include "render/stage/parts/lanes.h"

namespace warpwalk {
namespace {

std::span<const InFlight> recent_issues(const Frame& frame, std::uint32_t scheduler) {
  return frame.recent.issues_of(frame.selection.seat.multiprocessor, scheduler);
}

// How far its oldest product has come, if it has any.
std::optional<float> tensor_progress(const StageContext& stage, std::uint32_t scheduler) {
  std::optional<float> furthest;
  for (const InFlight& issue : recent_issues(stage.frame, scheduler)) {
    if (issue.pc == ptx::kNoPc || issue.unit != ptx::Unit::Tensor) continue;
    if (const float t = stage.progress(issue.start, issue.done); t > furthest.value_or(0) && t <= 1)
      furthest = t;
  }
  return furthest;
}

void draw_tensor_core(const StageContext& stage, Rect area, std::uint32_t scheduler) {
  constexpr unsigned kSide = 4, kCells = kSide * kSide;
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const std::optional<float> done = tensor_progress(stage, scheduler);
  const Color color = done ? theme.good : theme.muted;
  canvas.card(area, theme.well, done ? color : theme.line, 6);
  stage.explain("tensor", scheduler, area, {"", "tensor core"});
  Rect inside = area.inset(5);
  const Grid cells{inside.cut_left(std::min(inside.h, inside.w * 0.25F), 7), kSide, kSide, 1.5F};
  for (unsigned i = 0; i < kCells; ++i)
    canvas.box(cells.cell(i), static_cast<float>(i) < kCells * done.value_or(0) ? color : theme.line, 1.5F);
  const Rect title = inside.h > 30 ? inside.cut_top(inside.h / 2) : inside.cut_left(inside.w * 0.7F);
  canvas.text_if_fits(title, {"Tensor core", "Tensor"}, {12.5F, color, Face::Bold});
  canvas.text_if_fits(inside, {done ? "multiplies" : "idle", done ? "busy" : ""}, {12, color});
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
    draw_size(area.cut_top(15, 4).moved(0, -2));
    stage_.explain("pipeline", scheduler, area, {"", "CUDA core"});
    area_ = area.w > 250 ? Rect{area.x + 11, area.y, area.w - 19, area.h} : area;  // Under the warps' lanes.
    const unsigned depth = std::clamp(preset_.latency.alu, 1U, kMostRows);
    const Grid rows{area_, 1, depth, depth > 8 ? 1.F : 3.F};
    first_row_ = rows.cell(0);
    for (unsigned row = 0; row < depth; ++row)
      draw_empty_lanes(stage_.canvas, rows.cell(row), lanes_, theme.well);

    for (const InFlight& issue : recent_issues(stage_.frame, scheduler)) {
      const bool is_arithmetic = issue.pc != ptx::kNoPc && issue.unit <= ptx::Unit::Special;
      for (unsigned slice = 0; is_arithmetic && slice < slices_; ++slice) draw_slice(issue, slice);
    }
    for (const auto& [y, opcode] : labels_)
      draw_pill(y, opcode, {12, theme.good, Face::MonoBold, Align::Centre});
    if (idle_)
      draw_pill(area_.centre().y, area_.w > 140 ? "no arithmetic to do" : "idle",
                {12, theme.muted, Face::Regular, Align::Centre});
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
                               {12, stage_.theme.muted});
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
      labels_.push_back({y, stage_.frame.instruction(pc).opcode});
  }

  void draw_pill(float y, std::string_view text, TextStyle style) const {
    // It covers a row that is only a little taller, which would peep out in slivers.
    const float height =
        first_row_.h < kPillHeight + 6 ? std::max(kPillHeight, first_row_.h + 2) : kPillHeight;
    const Rect pill = Rect::around({area_.centre().x, y}, stage_.canvas.measure(text, style) + 16, height);
    if (pill.w > area_.w) return;
    stage_.canvas.box(pill, stage_.theme.raised, 8);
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
  if (std::ranges::any_of(stage.frame.loaded->program().instructions, is_matrix_product))
    draw_tensor_core(stage, area.cut_bottom(std::clamp(area.h * 0.3F, 24.F, 56.F), 7), scheduler);
  PipelinePicture(stage, warps).draw(area, scheduler);
}

}  // namespace warpwalk
