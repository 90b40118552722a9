#include "render/stage/host/timeline_picture.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "render/stage/host/call_names.h"

namespace warpwalk {
namespace {

enum class HostRow : std::uint8_t { Host, In, Out, Gpu };
constexpr std::array<std::string_view, 4> kHostRowNames{"Host", "Copies in", "Copies out", "Kernels"};

bool has_work(const HostCall& call) { return call.end > call.start; }
bool works_on_gpu(const HostCall& call) { return has_work(call) && !call.is_copy(); }

HostRow row_of_work(const HostCall& call) {
  if (!call.is_copy()) return HostRow::Gpu;
  return call.kind == HostCall::Kind::CopyIn ? HostRow::In : HostRow::Out;
}

// Kernels that overlap go below each other.
struct KernelTiers {
  std::vector<std::size_t> of_call;
  std::size_t count = 0;
};

KernelTiers kernel_tiers(std::span<const HostCall> calls) {
  std::vector<std::size_t> tiers(calls.size());
  std::vector<double> ends;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    if (!works_on_gpu(calls[i])) continue;
    tiers[i] = std::ranges::find_if(ends, [&](double end) { return end <= calls[i].start; }) - ends.begin();
    ends.resize(std::max(ends.size(), tiers[i] + 1));
    ends[tiers[i]] = calls[i].end;
  }
  return {tiers, ends.size()};
}

// The host's time within one of the program's NVTX ranges.
struct NamedRange {
  std::string_view name;
  double start = 0, end = 0;
};

// A row for each depth of nesting.
std::vector<std::vector<NamedRange>> rows_of_ranges(std::span<const HostCall> calls) {
  constexpr std::size_t kMostRows = 3;
  constexpr std::string_view kInside = " / ";
  std::vector<std::vector<NamedRange>> rows;
  std::size_t open = 0;  // The rows whose last range holds the call before.
  for (const HostCall& call : calls) {
    std::size_t depth = 0;
    for (std::string_view rest = call.label; !rest.empty() && depth < kMostRows;
         rest = after(rest, kInside)) {
      if (depth == rows.size()) rows.emplace_back();
      if (depth >= open || rows[depth].back().name != before(rest, kInside)) {
        rows[depth].push_back({before(rest, kInside), call.called});
        open = 0;
      }
      rows[depth++].back().end = call.returned;
    }
    open = depth;
  }
  return rows;
}

std::string_view call_word(const HostCall& call) {
  if (call.blocks) return "waits";
  if (call.is_copy()) return "copy";
  return call.kind == HostCall::Kind::Launch ? "launch" : "set";
}

std::string stream_phrase(const HostCall& call) {
  return call.stream == 0 ? "" : fmt::format(" in stream {}", call.stream);
}

std::string call_tip(const HostCall& call, std::string_view name, const Preset& preset) {
  const std::string subject = name.empty() ? "The host" : fmt::format("`{}`: the host", name);
  const std::string sentence = fmt::format("{} {}.", subject, call_phrase(call, preset));
  if (call.returned == call.called) return sentence;
  const std::string time = format_microseconds(call.returned - call.called);
  return call.blocks ? fmt::format("{} It waits {}.", sentence, time)
                     : fmt::format("{} The call returns after {}, before its work is done.", sentence, time);
}

std::string work_tip(const HostCall& call) {
  const std::string what = ticked(call.name) + stream_phrase(call),
                    time = format_microseconds(call.end - call.start);
  if (call.kind == HostCall::Kind::Launch)
    return fmt::format("Launch {}, {}: {}. Click to walk into it.", call.launch + 1, what, time);
  const std::string_view memory = call.pinned ? ", pinned" : ", pageable";
  return fmt::format("{} of {}{}: {}.", format_bytes(call.bytes), what, call.is_copy() ? memory : "", time);
}

class HostTimelinePicture {
 public:
  HostTimelinePicture(const StageContext& stage, Rect area, HostViewState& state)
      : stage_(stage),
        canvas_(stage.canvas),
        theme_(stage.theme),
        story_(*stage.frame.host),
        state_(state),
        total_(std::max(story_.totals.microseconds, 1e-6)),
        plot_(area) {
    axis_ = plot_.cut_bottom(tall::kRow);
    labels_ = plot_.cut_left(104, gap::kSnug);
  }

  void draw(double now) {
    for (const std::vector<NamedRange>& row : rows_of_ranges(story_.calls)) draw_ranges(row);
    scrub(stage_.touch("host.time", 0, {plot_.x, plot_.y, plot_.w, plot_.h + axis_.h}));
    draw_grounds();
    const KernelTiers tiers = kernel_tiers(story_.calls);
    for (std::size_t i = 0; i < story_.calls.size(); ++i) {
      const HostCall& call = story_.calls[i];
      draw_call(i, call);
      if (!has_work(call)) continue;
      const Rect row = row_in(plot_, row_of_work(call));
      draw_work(i, call,
                call.is_copy() ? row : row.row(tiers.of_call[i], tiers.count, tiers.count > 4 ? 0 : 1));
    }
    draw_axis();
    const float x = x_of(now);
    canvas_.line({x, plot_.y - 4}, {x, plot_.bottom() + 3}, theme_.text, 1.5F);
    canvas_.polygon({{x - 5, plot_.y - 9}, {x + 5, plot_.y - 9}, {x, plot_.y - 2}}, theme_.text);
  }

 private:
  static constexpr float kThinnestBar = 3, kLeastNamedHeight = 14;

  [[nodiscard]] float x_of(double time) const {
    return plot_.x + plot_.w * static_cast<float>(time / total_);
  }
  [[nodiscard]] static Rect row_in(Rect area, HostRow row) {
    return area.row(static_cast<std::size_t>(row), kHostRowNames.size(), 5);
  }
  [[nodiscard]] Rect span_in(Rect row, double start, double end) const {
    const float width = std::max(x_of(end) - x_of(start) - 1, kThinnestBar);
    return {std::min(x_of(start), plot_.right() - width), row.y, width, row.h};
  }

  void scrub(const Touch& touch) {
    if (!touch.held) return;
    state_.hold_at(total_ * std::clamp((touch.pointer.x - plot_.x) / plot_.w, 0.F, 1.F));
    stage_.surface.redraw_in();
  }

  Touch touch_bar(std::string_view region, std::size_t index, Rect bar, std::string tip) const {
    const Touch touch = stage_.touch(region, index, bar.with_width(std::max(bar.w, 9.F)));
    stage_.surface.tip(touch, {std::move(tip)});
    return touch;
  }

  // Thousands of calls fold into as many marks as there are places for.
  bool is_folded(HostRow row, Rect bar) {
    Point& last = last_mark_[static_cast<std::size_t>(row)];
    if (bar.w <= kThinnestBar && bar.y == last.y && std::abs(bar.x - last.x) * stage_.zoom < 1.5F)
      return true;
    last = {bar.x, bar.y};
    return false;
  }

  void draw_grounds() const {
    for (std::size_t i = 0; i < kHostRowNames.size(); ++i) {
      canvas_.text(row_in(labels_, static_cast<HostRow>(i)), kHostRowNames[i],
                   {font::kBody, theme_.muted, Face::Bold});
      canvas_.box(row_in(plot_, static_cast<HostRow>(i)), theme_.well, corner::kRow);
    }
    if (!stage_.frame.preset().host.unified_memory) return;
    for (const HostRow row : {HostRow::In, HostRow::Out})
      canvas_.text(row_in(plot_, row).inset(10, 0), "none: the memory is unified",
                   {font::kBody, theme_.muted});
  }

  // Takes its room from the top of the plot.
  void draw_ranges(const std::vector<NamedRange>& ranges) {
    constexpr float kHeight = 19, kGap = 3;
    const Rect row = plot_.cut_top(kHeight, kGap);
    labels_.cut_top(kHeight, kGap);
    float reached = -kThinnestBar;
    for (const NamedRange& range : ranges) {
      const Rect bar = span_in(row, range.start, range.end);
      if (bar.right() < reached + kThinnestBar) continue;
      reached = bar.right();
      canvas_.box(bar, theme_.tint(theme_.muted, 0.3F), 3);
      canvas_.text_if_fits(bar.inset(3, 0), {range.name}, {font::kSmall, {}, Face::Bold, Align::Centre});
      touch_bar("host.range", ranges_drawn_++, bar,
                ticked(range.name) + ": " + format_microseconds(range.end - range.start));
    }
  }

  void draw_call(std::size_t index, const HostCall& call) {
    const Rect bar = span_in(row_in(plot_, HostRow::Host), call.called, call.returned);
    const auto mistake = std::ranges::find_if(story_.findings, [&](const Finding& finding) {
      return !finding.lines.empty() && finding.lines.front() == call.line;
    });
    const bool wrong = mistake != story_.findings.end();
    if (is_folded(HostRow::Host, bar) && !wrong) return;
    const std::string_view name = api_name(call, state_.vocabulary, stage_.frame.preset());
    const bool thin = bar.w <= kThinnestBar;
    canvas_.box(bar, thin ? theme_.muted : theme_.tint(call.blocks ? theme_.waiting : theme_.accent, 0.42F),
                3);
    if (call.blocks && !call.is_copy() && !thin) canvas_.hatch(Rect(bar).cut_bottom(5), theme_.muted);
    canvas_.text_if_fits(bar.inset(3, 0),
                         {fmt::format("`{}`", name), call_word(call), call.blocks ? "" : "call"},
                         {font::kSmall, {}, Face::Regular, Align::Centre});
    if (wrong) canvas_.icon(Icon::Warning, {std::min(bar.x, plot_.right() - 8), bar.y - 3}, 16, theme_.bad);
    scrub(touch_bar("host.call", index, bar,
                    wrong ? mistake->message : call_tip(call, name, stage_.frame.preset())));
  }

  void draw_work(std::size_t index, const HostCall& call, Rect room) {
    const Rect bar = span_in(room, call.start, call.end);
    const bool launch = call.kind == HostCall::Kind::Launch, shown = is_shown_launch(stage_.frame, call);
    if (is_folded(row_of_work(call), bar) && !shown) return;
    const Color not_a_kernel = call.is_copy() ? theme_.warning : theme_.muted;
    canvas_.box(bar, launch ? theme_.good : not_a_kernel, 3);
    if (shown) canvas_.outline(bar.inset(-2.5F), theme_.text, 5, 1.5F);
    if (bar.h >= kLeastNamedHeight) {
      const std::string name = ticked(call.name), time = " · " + format_microseconds(call.end - call.start);
      const bool named =
          canvas_.text_if_fits(bar.inset(3, 0), {name + stream_phrase(call) + time, name + time, name},
                               {font::kSmall, theme_.on_accent, Face::Bold, Align::Centre});
      if (!named && shown) draw_name_beside(call, bar, name + time);
    }
    if (!launch)
      scrub(touch_bar("host.work", index, bar, work_tip(call)));
    else if (touch_bar("host.launch", call.launch, bar, work_tip(call)).clicked)
      walk_into(call);
  }

  // In the larger of the gaps on either side.
  void draw_name_beside(const HostCall& call, Rect bar, std::string_view name) const {
    constexpr float kGap = 8;
    float left = plot_.x, right = plot_.right();
    for (const HostCall& other : story_.calls) {
      if (!works_on_gpu(other) || &other == &call) continue;
      const Rect taken = span_in(bar, other.start, other.end);
      if (other.start < call.start)
        left = std::max(left, taken.right());
      else
        right = std::min(right, taken.x);
    }
    const Rect before{left, bar.y, bar.x - left - kGap, bar.h};
    const Rect after{bar.right() + kGap, bar.y, right - bar.right() - kGap, bar.h};
    const bool goes_before = before.w > after.w;
    canvas_.text_if_fits(
        goes_before ? before : after, {name},
        {font::kSmall, theme_.good, Face::Regular, goes_before ? Align::Right : Align::Left});
  }

  void walk_into(const HostCall& launch) {
    if (!is_shown_launch(stage_.frame, launch)) {
      auto setup = std::make_shared<Setup>(stage_.frame.loaded->setup);
      setup->scene.shown_launch = launch.launch;
      stage_.send(command::Load{std::move(setup), false});
    }
    state_.hold_at(std::nullopt);
    stage_.go_to(View::Chip);
  }

  void draw_axis() const {
    constexpr float kLeastPitch = 110, kLabelWidth = 64;
    const double step = round_step(total_ / (plot_.w / kLeastPitch));
    const bool in_milliseconds = step >= 1000;
    for (int tick = 0; tick * step <= total_; ++tick) {
      const double time = tick * step;
      const float x = x_of(time);
      canvas_.line({x, axis_.y + 1}, {x, axis_.y + 6}, theme_.faint);
      if (x + kLabelWidth < plot_.right())
        canvas_.text({x + 3, axis_.y + 3, kLabelWidth, 16},
                     in_milliseconds ? fmt::format("{:g} ms", time / 1000) : fmt::format("{:g} µs", time),
                     {font::kSmall, theme_.muted});
    }
  }

  const StageContext& stage_;
  Canvas& canvas_;
  const Theme& theme_;
  const HostStory& story_;
  HostViewState& state_;
  double total_;  // Microseconds.
  Rect plot_, labels_, axis_;
  std::size_t ranges_drawn_ = 0;
  std::array<Point, kHostRowNames.size()> last_mark_{};
};

}  // namespace

void draw_host_timeline(const StageContext& stage, Rect area, double now, HostViewState& state) {
  HostTimelinePicture(stage, area, state).draw(now);
}

}  // namespace warpwalk
