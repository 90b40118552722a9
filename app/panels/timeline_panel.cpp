#include "app/panels/timeline_panel.h"

#include <fmt/core.h>

#include <numeric>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/narration/shown_opcode.h"
#include "core/narration/words.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/looks.h"

namespace warpwalk {
namespace {

class TimelinePanel {
 public:
  TimelinePanel(const PanelContext& panel, Rect area)
      : panel_(panel), canvas_(panel.canvas), theme_(panel.theme), frame_(panel.frame) {
    labels_ = area.cut_left(62, gap::kUsual);
    axis_ = area.cut_bottom(13, gap::kHair);
    plot_ = area;
    steer();
  }

  void draw() {
    const bool of_chip = panel_.memory.timeline_of_chip.value_or(panel_.state.look().view == View::Chip &&
                                                                 frame_.seating().multiprocessors > 4);
    const Rect toggle{labels_.x - 8, axis_.y - 1, labels_.w + 8, 15};
    const Touch touch = panel_.ui.control({"timeline.rows"}, toggle);
    panel_.ui.tip(touch, {of_chip ? "Show the warps of the selected SM" : "Show every SM"});
    if (touch.clicked) panel_.memory.timeline_of_chip = !of_chip;
    canvas_.text_if_fits(toggle, {of_chip ? "by warp" : "by SM", of_chip ? "one SM" : "every SM", "switch"},
                         {font::kFine, theme_.accent, Face::Regular, Align::Right});
    draw_axis();
    of_chip ? draw_multiprocessors() : draw_warps();
    draw_playhead();
  }

 private:
  // What lies ahead of it is dimmed.
  void draw_playhead() {
    const float x = x_of(panel_.state.player().time());
    const float ahead = std::clamp(x, plot_.x, plot_.right());
    canvas_.box({ahead, plot_.y - 1, plot_.right() - ahead + 1, plot_.h + 2}, theme_.panel.faded(0.6F));
    if (x != ahead) return;
    canvas_.box({x - 1, plot_.y - 4, 2, plot_.h + 6}, theme_.text);
    canvas_.polygon({{x - 5, plot_.y - 7}, {x + 5, plot_.y - 7}, {x, plot_.y - 1}}, theme_.text);
  }

  [[nodiscard]] float x_of(double cycle) const {
    return plot_.x + static_cast<float>((cycle - from_) / span_) * plot_.w;
  }
  [[nodiscard]] double cycle_at(float x) const { return from_ + (x - plot_.x) / plot_.w * span_; }

  // Zooms, pans and scrubs, and keeps the playhead in sight.
  void steer() {
    constexpr double kLeastSpan = 16;
    Ui& ui = panel_.ui;
    const TimeWindow window = panel_.state.time_window();
    const double total = std::max(kLeastSpan, static_cast<double>(frame_.last_cycle()));
    const double now = panel_.state.player().time();
    span_ = window.span > 0 ? std::min(window.span, total) : total;
    from_ = window.from;
    touch_ = ui.control({"timeline"}, plot_.inset(-gap::kTight, -gap::kTight));
    Point wheel = ui.take_wheel(plot_.inset(0, -gap::kUsual));
    if (ui.input().shift) wheel = {wheel.y, 0};
    double pivot = cycle_at(touch_.pointer.x);
    if (touch_.focused && ui.memory().focus_shown) {
      wheel.y += static_cast<float>(ui.take_key(Key::Up)) - static_cast<float>(ui.take_key(Key::Down));
      pivot = now;
    }
    const double span = std::clamp(span_ * std::pow(0.7, wheel.y), kLeastSpan, total);
    from_ = pivot - (pivot - from_) * span / span_ - wheel.x * span / 8;
    span_ = span;
    if (now != panel_.memory.shown_time && !touch_.held && (now < from_ || now > from_ + span_))
      from_ = now - span_ * (now < from_ ? 0.8 : 0.2);
    panel_.memory.shown_time = now;
    from_ = std::clamp(from_, 0.0, total - span_);
    if (const TimeWindow shown{from_, span_ < total ? span_ : 0}; shown != window) panel_.ask(shown);
    if (touch_.pressed || (touch_.held && touch_.drag.x != 0))
      panel_.ask(
          command::Seek{static_cast<Cycle>(std::clamp(std::round(cycle_at(touch_.pointer.x)), 0.0, total))});
  }

  void draw_axis() {
    const double rough = span_ / (plot_.w / 110);
    const auto step = static_cast<Cycle>(round_step(std::max(1.0, rough)));
    for (Cycle tick = round_up(static_cast<Cycle>(std::ceil(from_)), step);
         static_cast<double>(tick) <= from_ + span_; tick += step) {
      const float x = x_of(static_cast<double>(tick));
      canvas_.box({x, plot_.y, 1, axis_.bottom() - plot_.y}, theme_.raised);
      canvas_.text_if_fits({x + 4, axis_.y, plot_.right() - x - 4, axis_.h}, {with_commas(tick)},
                           {font::kFine, theme_.faint});
    }
  }

  void draw_label(Rect row, const std::string& text, const std::string& brief, bool chosen, Seat seat,
                  std::size_t index) {
    const Rect place = Rect{labels_.x - 8, row.y, labels_.w + 8, row.h}.with_height(std::max(row.h, 11.F));
    canvas_.text_if_fits(place, {text, brief},
                         {font::kFine, chosen ? theme_.text : theme_.muted,
                          chosen ? Face::Bold : Face::Regular, Align::Right});
    if (!panel_.ui.touch({"timeline.row", index}, place).clicked) return;
    Selection selection = frame_.selection;
    selection.seat = seat;
    selection.followed_block.reset();
    panel_.select(selection);
  }

  void draw_segments(Rect row, const std::vector<WarpTimeline::Segment>& segments) {
    constexpr float kLeastWidth = 2;
    const bool dims = frame_.selection.line != 0;
    auto segment = segments.begin();
    for (float x = plot_.x; x < plot_.right();) {
      segment =
          std::upper_bound(segment, segments.end(), cycle_at(x + 0.01F),
                           [](double cycle, const auto& s) { return cycle < static_cast<double>(s.until); });
      if (segment == segments.end()) break;
      const float left = std::max(x, x_of(static_cast<double>(segment->from)));
      x = std::min(plot_.right(), std::max(left + kLeastWidth, x_of(static_cast<double>(segment->until))));
      const Activity activity = activity_of(segment->stall);
      const Look look = look_of(theme_, activity);
      const float width = x - left;
      if (width <= 0) break;
      const Rect bar = Rect{left, row.y, width > 4 ? width - 1 : width, row.h};
      canvas_.box(bar.with_height(row.h * look.height),
                  dims && !is_at_selection(frame_, segment->pc) ? look.color.faded(0.22F) : look.color,
                  width > 5 ? 2 : 0);
      if (touch_.hovered && bar.contains(touch_.pointer) && activity != Activity::Idle)
        panel_.ui.tip(touch_, {fmt::format("{}: `{}` on {}, {}.", capitalised(std::string(look.label)),
                                           shown_opcode(frame_.instruction(segment->pc)),
                                           line_text(frame_, segment->pc),
                                           counted(segment->until - segment->from, "cycle"))});
    }
  }

  void draw_warps() {
    const Seating& seating = frame_.seating();
    const Seat chosen = frame_.selection.seat;
    const std::size_t all = std::size_t{slots_in_use(frame_, chosen.slot + 1)} * seating.warps;
    const std::size_t fit = std::max<std::size_t>(1, static_cast<std::size_t>(plot_.h / 12));
    const std::size_t shown = divide_up(all, divide_up(all, fit));
    const std::size_t first = (chosen.slot * seating.warps + chosen.warp) / shown * shown;
    for (std::size_t i = first; i < std::min(first + shown, std::size_t{seating.slots} * seating.warps);
         ++i) {
      const Seat seat{chosen.multiprocessor, static_cast<std::uint32_t>(i / seating.warps),
                      static_cast<std::uint32_t>(i % seating.warps)};
      const Rect row = plot_.with_height(std::min(plot_.h, 26 * static_cast<float>(shown)))
                           .row(i - first, shown, shown > 4 ? 2 : 4);
      const auto block = frame_.block_at(seat);
      const std::string warp = fmt::format("warp {}", seat.warp);
      draw_label(row, block ? fmt::format("B{} {}", *block, warp) : warp,
                 block ? fmt::format("B{}·{}", *block, seat.warp) : std::to_string(seat.warp), seat == chosen,
                 seat, i);
      if (frame_.timeline) draw_segments(row, frame_.timeline->rows[i]);
    }
  }

  // Many multiprocessors fold into a few rows.
  void draw_multiprocessors() {
    // A small grid uses only the first few that the dispatcher goes to.
    std::vector<std::uint32_t> used = frame_.plan().topology.fill_order;
    used.resize(std::min<std::uint64_t>(used.size(), frame_.plan().launch.grid.volume()));
    std::ranges::sort(used);
    const auto count = static_cast<std::uint32_t>(used.size());
    const auto each = static_cast<std::uint32_t>(
        divide_up(count, std::max<std::uint32_t>(1, static_cast<std::uint32_t>(plot_.h / 18))));

    for (std::uint32_t at = 0; at < count; at += each) {
      const auto members = std::span(used).subspan(at, std::min(each, count - at));
      const std::uint32_t first = members.front(), last = members.back();
      const Rect row = plot_.row(at / each, divide_up(count, each), gap::kHair);
      const std::string range = last > first ? fmt::format("{}–{}", first, last) : std::to_string(first);
      const std::uint32_t selected = frame_.selection.seat.multiprocessor;
      draw_label(row, "SM " + range, range, selected >= first && selected <= last, {first}, first);
      draw_shares(row, members, 1 + each / 8);
    }
  }

  // Each column stacks the shares of the warps' time, in every `stride`th multiprocessor of the range.
  void draw_shares(Rect row, std::span<const std::uint32_t> members, std::uint32_t stride) {
    constexpr float kColumn = 4;
    const ChipTimeline& timeline = frame_.survey->timeline;
    const auto bin_cycles = static_cast<double>(timeline.bin_cycles());
    const std::size_t sampled = divide_up(members.size(), stride);
    const float capacity = static_cast<float>(sampled) * static_cast<float>(bin_cycles) * warps_at_most();
    const auto on_pixel = [&](float at) { return std::round(at / canvas_.pixel()) * canvas_.pixel(); };
    for (float x = plot_.x; x < plot_.right() - 0.5F;) {
      const auto bin = static_cast<std::size_t>(cycle_at(x + kColumn / 2) / bin_cycles);
      if (bin >= ChipTimeline::kBins) break;
      const float end =
          std::min(plot_.right(), std::max(x + kColumn, x_of(static_cast<double>(bin + 1) * bin_cycles)));
      ChipTimeline::Bin sum{};
      for (std::size_t at = 0; at < members.size(); at += stride)
        for (unsigned i = 0; i < kActivities; ++i) sum[i] += timeline.row(members[at])[bin][i];
      const float full = std::max(std::accumulate(sum.begin(), sum.end(), 0.F), capacity);
      Rect column{on_pixel(x), row.y, on_pixel(end) - on_pixel(x), row.h};
      for (unsigned i = 0; i < kActivities; ++i)
        if (const float height = row.h * sum[i] / full; height > 0.25F)
          canvas_.box(column.cut_bottom(height), look_of(theme_, static_cast<Activity>(i)).color);
      x = end;
    }
  }

  [[nodiscard]] float warps_at_most() const {
    const Seating& seating = frame_.seating();
    return static_cast<float>(
        std::min<std::uint64_t>(seating.slots,
                                divide_up(frame_.plan().launch.grid.volume(), seating.multiprocessors)) *
        seating.warps);
  }

  const PanelContext& panel_;
  Canvas& canvas_;
  const Theme& theme_;
  const Frame& frame_;
  Rect labels_, axis_, plot_;
  Touch touch_;
  double from_ = 0, span_ = 1;
};

}  // namespace

void draw_timeline(const PanelContext& panel, Rect area) { TimelinePanel(panel, area).draw(); }

}  // namespace warpwalk
