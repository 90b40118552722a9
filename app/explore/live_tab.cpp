#include "app/explore/live_tab.h"

#include <fmt/core.h>

#include <utility>

#include "core/base/phrases.h"
#include "core/compare/metrics.h"
#include "core/narration/words.h"

namespace warpwalk {
namespace {

struct LivePace {
  std::string_view name;
  double seconds_for_run, seconds_for_line;
};
constexpr LivePace kLivePaces[] = {
    {"Very slow", 180, 4}, {"Slow", 60, 2}, {"Steady", 20, 1}, {"Fast", 5, 0.25}};

constexpr std::string_view kLiveViewNames[] = {"Chip", "Multiprocessor", "Warp", "Memory"};
constexpr View kLiveViews[] = {View::Chip, View::Multiprocessor, View::Warp, View::Memory};

}  // namespace

void LiveTab::load(Side& side, std::size_t trial, const Setup& like) {
  auto setup = std::make_shared<Setup>(like);
  setup->scene = trials_[trial].scene;
  setup->custom_preset = trials_[trial].preset;
  side.label = trials_[trial].label;
  side.player.send(command::Load{std::move(setup), false});
}

// Each side keeps what it showed, if that is still in the lineup.
void LiveTab::follow(const Lineup& lineup) {
  if (std::exchange(version_, lineup.version()) == lineup.version()) return;
  trials_ = lineup.trials();
  const auto position = [&](const Side& side) -> std::size_t {
    return std::ranges::find(trials_, side.label, &Trial::label) - trials_.begin();
  };
  const std::size_t left = position(sides_[0]) % trials_.size();
  const std::size_t right = position(sides_[1]) < trials_.size() && position(sides_[1]) != left
                                ? position(sides_[1])
                                : (left + 1) % trials_.size();
  load(sides_[0], left, lineup.setup());
  load(sides_[1], right, lineup.setup());
  rewind();
}

void LiveTab::rewind() {
  moment_ = 0;
  playing_ = false;
  for (Side& side : sides_) side.player.send(command::Seek{0});
}

double LiveTab::duration() const {
  double longest = 0;
  for (const Side& side : sides_)
    if (side.running()) longest = std::max(longest, side.seconds_at(side.player.frame().last_cycle()));
  return longest;
}

bool LiveTab::settled() const {
  return std::ranges::all_of(sides_, [](const Side& side) { return side.player.state().settled; });
}

bool LiveTab::finished() const {
  return std::ranges::all_of(sides_,
                             [](const Side& side) { return !side.running() || side.player.frame().ended(); });
}

// By time, a step goes to the nearest moment at which either side does something.
void LiveTab::step(Direction direction) {
  const bool forward = direction == Direction::Forward;
  double goal = forward ? duration() : 0;
  for (Side& side : sides_) {
    if (!side.running()) continue;
    const Frame& frame = side.player.frame();
    if (by_line_) {
      side.player.send(command::Step{direction, StepUnit::Line});
    } else if (forward && !frame.ended()) {
      goal = std::min(
          goal, side.seconds_at(std::max(frame.now, std::min(frame.next_event, frame.last_cycle())) + 1));
    } else if (!forward && frame.now > 0) {
      const double event = side.seconds_at(std::min(frame.recent.last_event + 1, frame.now));
      goal = std::max(goal, event < moment_ ? event : side.seconds_at(frame.now - 1));
    }
  }
  if (!by_line_) moment_ = goal;
}

// The sides then stand at the same place in the source, not at the same time.
void LiveTab::next_access() {
  by_line_ = true;
  playing_ = false;
  for (Side& side : sides_) side.player.send(command::Step{Direction::Forward, StepUnit::Access});
}

void LiveTab::keep_time(Side& side) const {
  if (!side.running() || !side.player.state().settled) return;
  const Frame& frame = side.player.frame();
  const auto wanted = static_cast<Cycle>(std::max(0.0, std::ceil(moment_ * side.hertz() - 1e-4)));
  if (wanted < frame.now || (wanted > frame.now && !frame.ended())) side.player.send(command::Seek{wanted});
}

void LiveTab::advance(Ui& ui) {
  const double now = ui.input().seconds, elapsed = std::clamp(now - std::exchange(last_tick_, now), 0.0, 0.1);
  if (playing_ && settled() && finished()) playing_ = false;
  if (playing_ && !by_line_ &&
      std::ranges::all_of(sides_, [](const Side& side) { return side.player.seconds_waiting() < 0.2; }))
    moment_ = std::min(duration(), moment_ + elapsed * duration() / kLivePaces[pace_].seconds_for_run);
  if (playing_ && by_line_ && settled() && now - last_step_ >= kLivePaces[pace_].seconds_for_line) {
    last_step_ = now;
    step(Direction::Forward);
  }
  for (Side& side : sides_) {
    side.player.tick(now);
    if (!by_line_) keep_time(side);
    side.player.tick(now);
    if (playing_ || side.player.moving()) ui.redraw_in();
  }
}

void LiveTab::draw_side(Ui& ui, Rect area, Side& side, const Setup& like) {
  const std::size_t index = &side - sides_.data();
  ui.canvas.box(area, ui.theme.panel, 8);
  Rect header = area.cut_top(46).inset(12, 9);
  ui.canvas.disc(header.cut_left(12, 8).centre(), 5, ui.theme.nth(index));
  std::vector<MenuItem> items;
  for (const Trial& trial : trials_) items.push_back({trial.label, "", trial.label == side.label});
  const Rect menu = header.cut_left(std::min(ui.button_width(side.label) + 14, header.w * 0.55F), 12);
  if (const auto choice =
          ui.menu(index == 0 ? "live.left" : "live.right", menu, side.label, std::move(items))) {
    load(side, *choice, like);
    rewind();
  }
  const Frame& frame = side.player.frame();
  if (!side.running()) {
    const std::string text =
        frame.errors.empty() ? "Compiling…" : "It cannot run here: " + frame.errors.front().cause;
    ui.canvas.paragraph(
        area.inset(40, area.h * 0.4F), text,
        {16, frame.errors.empty() ? ui.theme.muted : ui.theme.bad, Face::Regular, Align::Centre});
    return;
  }
  if (const int line = frame.loaded->line_of(frame.current_pc()); line > 0 && !frame.ended())
    ui.canvas.text_if_fits(
        header, {fmt::format("{}  {}", line, frame.loaded->text_of_line(line)), fmt::format("line {}", line)},
        {13, ui.theme.accent, Face::Mono, Align::Right});
  const Rect words = area.cut_bottom(66).inset(16, 4);
  const auto now = static_cast<double>(frame.now);
  side.stage.view = view_;
  for (Command& command : draw_stage(
           ui, area, frame,
           by_line_ ? side.player.time() : std::clamp(moment_ * side.hertz(), std::max(0.0, now - 1), now),
           side.stage))
    if (std::holds_alternative<command::Select>(command))
      side.player.send(std::move(command));
    else if (std::holds_alternative<command::Step>(command))
      next_access();
  view_ = side.stage.view;
  const auto clip = ui.canvas.cropped(words);
  ui.canvas.paragraph(words, caption(frame, view_), {14, {}, Face::Regular, Align::Centre});
}

void LiveTab::draw_buttons(Ui& ui, Rect area) {
  if (ui.icon_button({"live.start"}, area.cut_left(40, 5), Icon::ToStart, "To the start (Home)") ||
      ui.take_key(Key::Home))
    rewind();
  const bool back = ui.icon_button({"live.back"}, area.cut_left(40, 5), Icon::StepBack, "Step back (Left)") ||
                    ui.take_key(Key::Left);
  if (ui.button({"live.play"}, area.cut_left(76, 5), playing_ ? "Pause" : "Play", Emphasis::Strong,
                "Space") ||
      ui.take_key(Key::Space)) {
    const bool plays = !playing_;
    if (plays && finished()) rewind();
    playing_ = plays;
  }
  const bool forward =
      ui.icon_button({"live.forward"}, area.cut_left(40, 5), Icon::StepForward, "Step forward (Right)") ||
      ui.take_key(Key::Right);
  if (back || forward) {
    playing_ = false;
    step(forward ? Direction::Forward : Direction::Back);
  }
  std::vector<MenuItem> paces;
  for (const LivePace& pace : kLivePaces)
    paces.push_back({std::string(pace.name), "", paces.size() == pace_});
  pace_ = ui.menu("live.pace", area, kLivePaces[pace_].name, std::move(paces)).value_or(pace_);
}

// Both runs on one axis of time. Dragging along it seeks.
void LiveTab::draw_race(Ui& ui, Rect area) {
  const Rect figures = area.cut_right(250, 12);
  const double longest = std::max(duration(), 1e-12);
  if (const Touch touch = ui.touch({"live.race"}, area); touch.held) {
    moment_ = longest * std::clamp((touch.pointer.x - area.x) / area.w, 0.F, 1.F);
    by_line_ = playing_ = false;
  }
  for (std::size_t index = 0; index < sides_.size(); ++index) {
    const Side& side = sides_[index];
    if (!side.running()) continue;
    const Frame& frame = side.player.frame();
    const Rect track = area.row(index, 2).with_height(16);
    const double total = side.seconds_at(frame.last_cycle());
    ui.canvas.box(track.part(static_cast<float>(total / longest)), ui.theme.nth(index).faded(0.25F), 4);
    ui.canvas.box(track.part(static_cast<float>(side.seconds_at(frame.now) / longest)), ui.theme.nth(index),
                  4);
    const std::string cycles =
        fmt::format("cycle {} of {}{}", with_commas(frame.now), with_commas(frame.last_cycle()),
                    frame.survey->complete ? "" : "+");
    Rect words = figures.row(index, 2);
    ui.canvas.text(words.cut_left(66), format_measure(Measure::Seconds, total), {13.5F, {}, Face::Bold});
    ui.canvas.text_if_fits(words, {cycles, "cycle " + with_commas(frame.now)}, {13, ui.theme.muted});
  }
  if (!by_line_)
    ui.canvas.box({area.x + area.w * static_cast<float>(moment_ / longest) - 1, area.y, 2, area.h},
                  ui.theme.text, 1);
}

void LiveTab::draw_transport(Ui& ui, Rect area) {
  Rect inside = ui.panel(area).inset(0, 2);
  Rect controls = inside.cut_left(330, 18);
  draw_buttons(ui, controls.cut_top(32, 8));
  constexpr std::string_view kSteppings[] = {"In step by time", "In step by line"};
  int stepping = by_line_ ? 1 : 0;
  if (ui.tabs("live.stepping", controls.cut_top(28), kSteppings, stepping)) {
    by_line_ = stepping == 1;
    rewind();
  }
  int view = static_cast<int>(std::ranges::find(kLiveViews, view_) - kLiveViews);
  Rect row = inside.cut_bottom(28, 4);
  if (ui.button({"live.access"}, row.cut_right(ui.button_width("Next access"), 8), "Next access",
                Emphasis::Plain, "Takes both sides to their selected warp's next load or store")) {
    next_access();
    view_ = View::Memory;
  }
  if (ui.tabs("live.view", row, kLiveViewNames, view)) view_ = kLiveViews[view];
  draw_race(ui, inside);
}

void LiveTab::draw(Ui& ui, Rect area, const Lineup& lineup) {
  follow(lineup);
  advance(ui);
  const auto before = std::tuple(moment_, view_, playing_, by_line_);
  draw_transport(ui, area.cut_bottom(96, 8));
  for (std::size_t index = 0; index < sides_.size(); ++index)
    draw_side(ui, area.column(index, 2, 8), sides_[index], lineup.setup());
  if (before != std::tuple(moment_, view_, playing_, by_line_) || !settled())
    ui.redraw_in(settled() ? 0 : 0.05);
}

}  // namespace warpwalk
