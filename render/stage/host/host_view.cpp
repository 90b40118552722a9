// The Host view's clock and timeline.
#include "render/stage/host/host_view.h"

#include "core/base/phrases.h"
#include "render/stage/parts.h"

namespace warpwalk {
namespace {

using HostKind = HostCall::Kind;

enum class HostRow : std::uint8_t { Host, In, Out, Gpu };

class HostChart {
 public:
  HostChart(const Stage& stage, Rect area, HostViewState& state)
      : stage_(stage),
        canvas_(stage.canvas),
        theme_(stage.theme),
        story_(*stage.frame.host),
        state_(state),
        unified_(stage.frame.preset().host.unified_memory),
        total_(std::max(story_.totals.microseconds, 1e-6)) {
    axis_ = area.cut_bottom(20);
    labels_ = area.cut_left(104, 6);
    plot_ = area;
  }

  void draw(double now) {
    if (const Touch touch = stage_.touch("host.time", 0, {plot_.x, plot_.y, plot_.w, plot_.h + axis_.h});
        touch.held) {
      state_.microseconds = total_ * std::clamp((touch.pointer.x - plot_.x) / plot_.w, 0.F, 1.F);
      state_.playing = false;
      stage_.ui.redraw_in();
    }
    draw_rows();
    draw_axis();
    const float x = x_of(now);
    canvas_.line({x, plot_.y - 4}, {x, plot_.bottom() + 3}, theme_.text, 1.5F);
    canvas_.polygon({{x - 5, plot_.y - 9}, {x + 5, plot_.y - 9}, {x, plot_.y - 2}}, theme_.text);
  }

 private:
  [[nodiscard]] float x_of(double time) const {
    return plot_.x + plot_.w * static_cast<float>(time / total_);
  }
  [[nodiscard]] Rect row_of(Rect area, HostRow row) const {
    return area.row(static_cast<std::size_t>(row), 4, 5);
  }
  [[nodiscard]] Rect span_in(Rect row, double start, double end) const {
    const float width = std::max(x_of(end) - x_of(start) - 1, 3.F);
    return {std::min(x_of(start), plot_.right() - width), row.y, width, row.h};
  }

  void draw_rows() {
    constexpr std::array<std::string_view, 4> kNames{"Host", "Copies in", "Copies out", "Kernels"};
    for (std::size_t i = 0; i < kNames.size(); ++i) {
      canvas_.text(row_of(labels_, static_cast<HostRow>(i)), kNames[i], {13.5F, theme_.muted, Face::Bold});
      canvas_.box(row_of(plot_, static_cast<HostRow>(i)), theme_.well, 4);
    }
    for (const HostRow row : {HostRow::In, HostRow::Out})
      if (unified_)
        canvas_.text(row_of(plot_, row).inset(10, 0), "none: the memory is unified", {13, theme_.muted});
    // Kernels that overlap go below each other.
    std::vector<double> ends;
    std::vector<std::size_t> tiers(story_.calls.size());
    for (std::size_t i = 0; i < story_.calls.size(); ++i) {
      const HostCall& call = story_.calls[i];
      if (call.is_copy() || call.end <= call.start) continue;
      tiers[i] = std::ranges::find_if(ends, [&](double end) { return end <= call.start; }) - ends.begin();
      ends.resize(std::max(ends.size(), tiers[i] + 1));
      ends[tiers[i]] = call.end;
    }
    for (std::size_t i = 0; i < story_.calls.size(); ++i) {
      const HostCall& call = story_.calls[i];
      draw_call(i, call);
      if (call.end <= call.start) continue;
      const HostRow row = !call.is_copy()                 ? HostRow::Gpu
                          : call.kind == HostKind::CopyIn ? HostRow::In
                                                          : HostRow::Out;
      const Rect room = row_of(plot_, row);
      draw_work(i, call, row,
                call.is_copy() ? room : room.row(tiers[i], ends.size(), ends.size() > 4 ? 0 : 1));
    }
    for (const auto& [room, name] : outside_names_)
      canvas_.text_if_fits(room.first, {name}, {12.5F, theme_.good, Face::Regular, room.second});
  }

  // Thousands of calls fold into as many marks as there are places for.
  bool is_folded(HostRow row, Rect bar) {
    Point& last = last_mark_[static_cast<std::size_t>(row)];
    if (bar.w <= 3 && bar.y == last.y && std::abs(bar.x - last.x) * stage_.zoom < 1.5F) return true;
    last = {bar.x, bar.y};
    return false;
  }

  void draw_call(std::size_t index, const HostCall& call) {
    const Rect bar = span_in(row_of(plot_, HostRow::Host), call.called, call.returned);
    const auto mistake = std::ranges::find_if(story_.findings, [&](const Finding& finding) {
      return !finding.lines.empty() && finding.lines[0] == call.line;
    });
    const bool wrong = mistake != story_.findings.end();
    if (is_folded(HostRow::Host, bar) && !wrong) return;
    const std::string name(api_name(call, state_.vocabulary, unified_));
    const bool waits = call.blocks && !call.is_copy();
    canvas_.box(
        bar, bar.w <= 3 ? theme_.muted : theme_.tint(call.blocks ? theme_.waiting : theme_.accent, 0.42F), 3);
    if (waits && bar.w > 3) canvas_.hatch({bar.x, bar.bottom() - 5, bar.w, 5}, theme_.muted);
    canvas_.text_if_fits(bar.inset(3, 0),
                         {"`" + name + "`",
                          call.blocks                     ? "waits"
                          : call.is_copy()                ? "copy"
                          : call.kind == HostKind::Launch ? "launch"
                                                          : "set",
                          call.blocks ? "" : "call"},
                         {12.5F, {}, Face::Regular, Align::Centre});
    if (wrong) canvas_.icon(Icon::Warning, {std::min(bar.x, plot_.right() - 8), bar.y - 3}, 16, theme_.bad);
    const std::string how =
        call.returned == call.called
            ? ""
            : fmt::format(call.blocks ? fmt::runtime(" It waits {}.")
                                      : fmt::runtime(" The call returns after {}, before its work is done."),
                          format_microseconds(call.returned - call.called));
    explain("host.call", index, bar,
            wrong ? mistake->message
                  : fmt::format("{}he host {}.{}", name.empty() ? "T" : "`" + name + "`: t",
                                call_phrase(call, unified_), how));
  }

  Touch explain(std::string_view region, std::size_t index, Rect bar, std::string text) {
    const Touch touch = stage_.touch(region, index, bar.with_width(std::max(bar.w, 9.F)));
    stage_.ui.tip(touch, {std::move(text)});
    if (touch.held && region != "host.launch") {
      state_.microseconds = total_ * std::clamp((touch.pointer.x - plot_.x) / plot_.w, 0.F, 1.F);
      state_.playing = false;
    }
    return touch;
  }

  void draw_work(std::size_t index, const HostCall& call, HostRow row, Rect room) {
    const Rect bar = span_in(room, call.start, call.end);
    const bool launch = call.kind == HostKind::Launch,
               shown = launch && call.launch == stage_.frame.loaded->setup.scene.shown_launch;
    if (is_folded(row, bar) && !shown) return;
    const std::string name = ticked(call.name), time = format_microseconds(call.end - call.start);
    const std::string stream = call.stream == 0 ? "" : fmt::format(" in stream {}", call.stream);
    canvas_.box(bar, launch ? theme_.good : call.is_copy() ? theme_.warning : theme_.muted, 3);
    if (shown) canvas_.outline(bar.inset(-2.5F), theme_.text, 5, 1.5F);
    const bool named =
        room.h >= 14 &&
        canvas_.text_if_fits(bar.inset(3, 0), {name + stream + " · " + time, name + " · " + time, name},
                             {12.5F, theme_.on_accent, Face::Bold, Align::Centre});
    if (!named && shown) name_outside(call, bar, name + " · " + time);
    if (!launch) {
      explain("host.work", index, bar,
              fmt::format("{} of {}{}{}: {}.", format_bytes(call.bytes), name, stream,
                          !call.is_copy() ? ""
                          : call.pinned   ? ", pinned"
                                          : ", pageable",
                          time));
    } else if (explain("host.launch", call.launch, bar,
                       fmt::format("Launch {}, {}{}: {}. Click to walk into it.", call.launch + 1, name,
                                   stream, time))
                   .clicked) {
      walk_into(call, shown);
    }
  }

  // In the larger of the gaps on either side.
  void name_outside(const HostCall& call, Rect bar, std::string name) {
    float left = plot_.x, right = plot_.right();
    for (const HostCall& other : story_.calls) {
      if (other.is_copy() || other.end <= other.start || &other == &call) continue;
      const Rect taken = span_in(bar, other.start, other.end);
      if (other.start < call.start) left = std::max(left, taken.right());
      if (other.start >= call.start) right = std::min(right, taken.x);
    }
    const Rect before{left, bar.y, bar.x - left - 8, bar.h},
        after{bar.right() + 8, bar.y, right - bar.right() - 8, bar.h};
    if (bar.h >= 14)
      outside_names_.emplace_back(
          before.w > after.w ? std::pair(before, Align::Right) : std::pair(after, Align::Left),
          std::move(name));
  }

  void walk_into(const HostCall& call, bool shown) {
    if (!shown) {
      auto setup = std::make_shared<Setup>(stage_.frame.loaded->setup);
      setup->scene.shown_launch = call.launch;
      stage_.requests.commands.emplace_back(command::Load{std::move(setup), false});
    }
    state_.microseconds.reset();
    state_.playing = false;
    stage_.requests.view = View::Chip;
  }

  void draw_axis() {
    const double rough = total_ / (plot_.w / 110), power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    const bool long_run = step >= 1000;
    for (int tick = 0; tick * step <= total_; ++tick) {
      const float x = x_of(tick * step);
      canvas_.line({x, axis_.y + 1}, {x, axis_.y + 6}, theme_.faint);
      if (x + 64 < plot_.right())
        canvas_.text({x + 3, axis_.y + 3, 64, 16},
                     fmt::format("{:g} {}", tick * step / (long_run ? 1000 : 1), long_run ? "ms" : "µs"),
                     {12, theme_.muted});
    }
  }

  const Stage& stage_;
  Canvas& canvas_;
  const Theme& theme_;
  const HostStory& story_;
  HostViewState& state_;
  bool unified_;
  double total_;
  Rect plot_, labels_, axis_;
  std::array<Point, 4> last_mark_{};
  std::vector<std::pair<std::pair<Rect, Align>, std::string>> outside_names_;
};

double host_time(const Stage& stage, HostViewState& state) {
  constexpr double kPlaySeconds = 10;
  const HostStory& story = *stage.frame.host;
  const double seconds = stage.ui.input().seconds;
  if (state.cycle && state.cycle != stage.time) state = {state.vocabulary};
  if (state.playing) {
    const double elapsed = std::min(seconds - state.seconds, 0.1);
    state.microseconds =
        std::min(state.microseconds.value_or(0) + elapsed / kPlaySeconds * story.totals.microseconds,
                 story.totals.microseconds);
    state.playing = state.microseconds < story.totals.microseconds;
    stage.ui.redraw_in();
  }
  state.seconds = seconds;
  state.cycle = stage.time;
  if (state.microseconds) return std::min(*state.microseconds, story.totals.microseconds);
  for (const HostCall& call : story.calls)
    if (call.kind == HostKind::Launch && call.launch == stage.frame.loaded->setup.scene.shown_launch)
      return call.start + stage.time / stage.frame.preset().clock_mhz;
  return 0;
}

}  // namespace

void HostViewState::go_to(const HostStory& story, const Finding& finding) {
  const auto call =
      std::ranges::find(story.calls, finding.lines.empty() ? -1 : finding.lines[0], &HostCall::line);
  if (call != story.calls.end()) *this = {vocabulary, call->called};
}

std::string_view api_name(const HostCall& call, Vocabulary vocabulary, bool unified_memory) {
  using Names = std::array<std::string_view, 4>;  // In the order of Vocabulary.
  static constexpr std::array<Names, 13> kNames{{
      {"cudaMalloc", "hipMalloc", "newBuffer", "clCreateBuffer"},
      {"cudaFree", "hipFree", "release", "clReleaseMemObject"},
      {"cudaMemcpy", "hipMemcpy", "copyFromBuffer", "clEnqueueWriteBuffer"},
      {"cudaMemcpy", "hipMemcpy", "copyFromBuffer", "clEnqueueReadBuffer"},
      {"cudaMemcpy", "hipMemcpy", "copyFromBuffer", "clEnqueueCopyBuffer"},
      {"cudaMemset", "hipMemset", "fillBuffer", "clEnqueueFillBuffer"},
      {"<<<...>>>", "<<<...>>>", "commit", "clEnqueueNDRangeKernel"},
      {"cudaEventRecord", "hipEventRecord", "encodeSignalEvent", "clEnqueueMarkerWithWaitList"},
      {"cudaDeviceSynchronize", "hipDeviceSynchronize", "waitUntilCompleted", "clFinish"},
      {"cudaStreamSynchronize", "hipStreamSynchronize", "waitUntilCompleted", "clFinish"},
      {"cudaEventSynchronize", "hipEventSynchronize", "waitUntilSignaledValue", "clWaitForEvents"},
      {"cudaStreamWaitEvent", "hipStreamWaitEvent", "encodeWaitForEvent", "clEnqueueBarrierWithWaitList"},
      {},
  }};
  if (vocabulary == Vocabulary::AmdRdna) vocabulary = Vocabulary::Amd;
  const auto column = static_cast<std::size_t>(vocabulary);
  // With nothing to copy, all that is left of a copy is its wait.
  if (call.is_copy() && unified_memory)
    return call.returned > call.called ? kNames[static_cast<std::size_t>(HostKind::WaitStream)][column] : "";
  if (call.is_copy() && (!call.blocks || call.stream != 0) && vocabulary <= Vocabulary::Amd)
    return column == 0 ? "cudaMemcpyAsync" : "hipMemcpyAsync";
  return kNames[static_cast<std::size_t>(call.kind)][column];
}

std::string call_phrase(const HostCall& call, bool unified_memory) {
  const std::string name = ticked(call.name), copies = call.blocks ? "copies " : "asks to copy ";
  if (call.is_copy() && unified_memory)
    return (call.returned > call.called ? "waits for " : "need not copy ") + name;
  switch (call.kind) {
    case HostKind::Allocate:
      return "allocates " + name;
    case HostKind::Free:
      return "frees " + name;
    case HostKind::CopyIn:
      return copies + name + " to the GPU";
    case HostKind::CopyOut:
      return copies + name + " back";
    case HostKind::CopyOnDevice:
    case HostKind::Set:
      return "has the GPU fill " + name;
    case HostKind::Launch:
      return "launches " + name;
    case HostKind::Record:
      return "records the event " + name;
    case HostKind::WaitAll:
      return "waits for the GPU";
    case HostKind::WaitStream:
      return fmt::format("waits for stream {}", call.stream);
    case HostKind::WaitEvent:
      return "waits for the event " + name;
    case HostKind::StreamWaitsEvent:
      return fmt::format("has stream {} wait for {}", call.stream, name);
    case HostKind::Read:
      break;
  }
  return "reads " + name;
}

void draw_host(const Stage& stage, Rect area, HostViewState& state) {
  const HostStory& story = *stage.frame.host;
  Rect heading = area.cut_top(26, 12);
  if (story.calls.empty()) {
    draw_heading(stage, heading, "Host and GPU", "");
    stage.canvas.text(area, story.complete ? story.sentence : "Timing the host's calls…",
                      {15, stage.theme.muted, Face::Regular, Align::Centre});
    return;
  }
  const double now = host_time(stage, state);
  if (stage.button("host.play", heading, state.playing ? "Pause the calls" : "Play the calls", !state.playing,
                   "Plays the host's whole timeline. Drag along it to see any moment.")) {
    state.playing = !state.playing;
    if (!state.microseconds || now >= story.totals.microseconds) state.microseconds = 0;
    stage.ui.redraw_in();
  }
  draw_heading(
      stage, heading, "Host and GPU",
      fmt::format("{} of {}{}", format_microseconds(now), format_microseconds(story.totals.microseconds),
                  story.implied ? " · the calls that this launch would need" : ""));
  const Rect chart = area.cut_bottom(std::clamp(0.38F * area.h, 160.F, 220.F), 24);
  draw_host_machines(stage, area, now, state.vocabulary);
  HostChart(stage, chart, state).draw(now);
}

}  // namespace warpwalk
