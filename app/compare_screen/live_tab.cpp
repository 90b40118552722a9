#include "app/compare_screen/live_tab.h"

#include <fmt/core.h>

#include <tuple>

#include "app/compare_screen/compared_runs_bar.h"
#include "app/compare_screen/view_tabs.h"
#include "core/base/phrases.h"
#include "core/compare/metrics.h"
#include "core/narration/caption.h"

namespace warpwalk {
namespace {

void draw_not_running(Ui& ui, Rect area, const Frame& frame) {
  const bool refused = !frame.errors.empty();
  ui.canvas.paragraph(area.inset(40, area.h * 0.4F),
                      refused ? "It cannot run here: " + frame.errors.front().cause : "Compiling…",
                      {font::kLarge, refused ? ui.theme.bad : ui.theme.muted, Face::Regular, Align::Centre});
}

void draw_current_line(Ui& ui, Rect area, const Frame& frame) {
  const int line = frame.current_line();
  if (line == 0 || frame.ended()) return;
  ui.canvas.text_if_fits(
      area, {fmt::format("{}  {}", line, frame.loaded->text_of_line(line)), fmt::format("line {}", line)},
      {font::kBody, ui.theme.accent, Face::Mono, Align::Right});
}

void draw_race_figures(Ui& ui, Rect area, const PairedRuns::Side& side) {
  const Frame& frame = side.player.frame();
  const std::string now = "cycle " + with_commas(frame.now);
  const std::string of_all =
      fmt::format("{} of {}{}", now, with_commas(frame.last_cycle()), frame.survey->complete ? "" : "+");
  ui.canvas.text(area.cut_left(66), format_measure(Measure::Seconds, side.seconds_at(frame.last_cycle())),
                 {font::kBody, {}, Face::Bold});
  ui.canvas.text_if_fits(area, {of_all, now}, {font::kBody, ui.theme.muted});
}

}  // namespace

void LiveTab::draw_side_menu(Ui& ui, Rect& header, std::size_t index, const ComparedRuns& compared) {
  PairedRuns::Side& side = runs_.sides[index];
  ui.canvas.disc(header.cut_left(12, gap::kUsual).centre(), 5, ui.theme.nth(index));
  std::vector<MenuItem> items;
  for (const Trial& trial : runs_.trials())
    items.push_back({.label = trial.label, .checked = trial.label == side.label});
  const Rect button =
      header.cut_left(std::min(ui.button_width(side.label) + 14, header.w * 0.55F), gap::kWide);
  if (const auto choice = ui.menu(index == 0 ? "live.left" : "live.right", button, side.label, items))
    runs_.choose(side, *choice, compared);
}

// A selection is the side's own, but a move is for both.
void LiveTab::draw_side_stage(Ui& ui, Rect area, std::size_t index) {
  PairedRuns::Side& side = runs_.sides[index];
  StageState& stage = stages_[index].state;
  stage.view = view_;
  stage.data.picture = picture_;
  for (Command& command : stages_[index].draw(ui, area, side.player.frame(), runs_.cycle_of(side))) {
    if (std::holds_alternative<command::Select>(command))
      side.player.send(std::move(command));
    else if (std::holds_alternative<command::Seek>(command))
      runs_.seek(side.seconds_at(std::get<command::Seek>(command).cycle));
    else if (std::holds_alternative<command::Step>(command) ||
             std::holds_alternative<command::GoToBlock>(command))
      runs_.move_both(command);
  }
  view_ = stage.view;
  picture_ = stage.data.picture;
}

void LiveTab::draw_side(Ui& ui, Rect area, std::size_t index, const ComparedRuns& compared) {
  ui.canvas.box(area, ui.theme.panel, corner::kPanel);
  Rect header = area.cut_top(46).inset(gap::kWide, gap::kUsual);
  draw_side_menu(ui, header, index, compared);
  const Frame& frame = runs_.sides[index].player.frame();
  if (!runs_.sides[index].running()) return draw_not_running(ui, area, frame);
  if (on_slide_)
    ui.canvas.text_if_fits(header, {build_words(compared.setup().build)},
                           {font::kBody, ui.theme.muted, Face::Regular, Align::Right});
  else
    draw_current_line(ui, header, frame);
  if (!has_captions_) return draw_side_stage(ui, area, index);
  const Rect words = area.cut_bottom(66).inset(gap::kLoose, gap::kTight);
  draw_side_stage(ui, area, index);
  const auto clip = ui.canvas.cropped(words);
  ui.canvas.paragraph(words, caption(frame, view_, stages_[index].state.data),
                      {font::kLead, {}, Face::Regular, Align::Centre});
}

void LiveTab::draw_buttons(Ui& ui, Rect area) {
  const auto pressed = [&](const std::string& name, Icon icon, std::string_view hint, Key key) {
    return ui.icon_button({name}, area.cut_left(40, gap::kTight), icon, hint) || ui.take_key(key);
  };
  if (pressed("live.start", Icon::ToStart, "To the start (Home)", Key::Home)) runs_.rewind();
  if (pressed("live.back", Icon::StepBack, "Step back (Left)", Key::Left)) runs_.step(Direction::Back);
  if (ui.button({"live.play"}, area.cut_left(76, gap::kTight), runs_.playing() ? "Pause" : "Play",
                Emphasis::Strong, "Space") ||
      ui.take_key(Key::Space))
    runs_.toggle_playing();
  if (pressed("live.forward", Icon::StepForward, "Step forward (Right)", Key::Right))
    runs_.step(Direction::Forward);
  std::vector<MenuItem> paces;
  for (const PairedRuns::Pace& pace : PairedRuns::kPaces)
    paces.push_back({.label = std::string(pace.name), .checked = paces.size() == runs_.pace});
  runs_.pace = ui.menu("live.pace", area, PairedRuns::kPaces[runs_.pace].name, paces).value_or(runs_.pace);
}

// Both runs on one axis of time. Dragging along it seeks.
void LiveTab::draw_race(Ui& ui, Rect area) {
  const Rect figures = area.cut_right(250, gap::kWide);
  const double longest = std::max(runs_.duration(), 1e-12);
  const auto share = [&](double moment) { return static_cast<float>(moment / longest); };
  if (const Touch touch = ui.touch({"live.race"}, area); touch.held)
    runs_.seek(longest * std::clamp((touch.pointer.x - area.x) / area.w, 0.F, 1.F));
  for (std::size_t index = 0; index < runs_.sides.size(); ++index) {
    const PairedRuns::Side& side = runs_.sides[index];
    if (!side.running()) continue;
    const Frame& frame = side.player.frame();
    const Rect track = area.row(index, 2).with_height(16);
    ui.canvas.box(track.part(share(side.seconds_at(frame.last_cycle()))), ui.theme.nth(index).faded(0.25F),
                  corner::kRow);
    ui.canvas.box(track.part(share(side.seconds_at(frame.now))), ui.theme.nth(index), corner::kRow);
    draw_race_figures(ui, figures.row(index, 2), side);
  }
  if (runs_.stepping() == PairedRuns::Stepping::ByTime)
    ui.canvas.box({area.x + area.w * share(runs_.moment()) - 1, area.y, 2, area.h}, ui.theme.text, 1);
}

void LiveTab::draw_transport(Ui& ui, Rect area) {
  Rect inside = ui.panel(area).inset(0, gap::kHair);
  Rect controls = inside.cut_left(330, gap::kLoose);
  if (on_slide_) {
    draw_buttons(ui, controls.with_height(tall::kField));
    return draw_race(ui, inside.inset(0, -gap::kSnug));
  }
  draw_buttons(ui, controls.cut_top(tall::kField, gap::kUsual));
  constexpr std::string_view kSteppings[] = {"In step by time", "In step by line"};
  if (int stepping = static_cast<int>(runs_.stepping());
      ui.tabs("live.stepping", controls.cut_top(tall::kControl), kSteppings, stepping))
    runs_.set_stepping(static_cast<PairedRuns::Stepping>(stepping));
  Rect row = inside.cut_bottom(tall::kControl, gap::kTight);
  if (ui.button({"live.access"}, row.cut_right(ui.button_width("Next access"), gap::kUsual), "Next access",
                Emphasis::Plain, "Takes both sides to their selected warp's next load or store")) {
    runs_.move_both(command::Step{Direction::Forward, StepUnit::Access});
    view_ = View::Memory;
  }
  draw_view_tabs(ui, "live.view", row, view_);
  draw_race(ui, inside);
}

void LiveTab::draw(const PanelContext& panel, Rect area, const ComparedRuns& compared, bool on_slide) {
  constexpr double kPollSeconds = 0.05;
  Ui& ui = panel.ui;
  const SideBySide& kept = panel.state.comparison().side_by_side;
  on_slide_ = on_slide;
  has_captions_ = !on_slide || panel.state.talk().step().caption.empty();
  for (PlacedStage& stage : stages_) stage.state.with_buttons = !on_slide;
  if (const std::uint64_t cue = panel.state.cues().comparison; std::exchange(cue_, cue) != cue) {
    runs_.restore(kept, compared);
    view_ = kept.view;
    for (PlacedStage& stage : stages_) stage.state.jump_to(view_);
  }
  runs_.follow(compared);
  for (PairedRuns::Side& side : runs_.sides) side.player.follow_data(view_ == View::Data);
  runs_.tick(ui.input().seconds);
  const auto state = [&] { return std::tuple(runs_.moment(), runs_.playing(), runs_.stepping(), view_); };
  const auto state_before = state();
  draw_transport(ui, area.cut_bottom(on_slide ? 52 : 96, gap::kUsual));
  for (std::size_t index = 0; index < stages_.size(); ++index)
    draw_side(ui, area.column(index, 2, gap::kUsual), index, compared);
  if (runs_.moving() || (runs_.settled() && state() != state_before)) ui.redraw_in();
  if (!runs_.settled()) return ui.redraw_in(kPollSeconds);
  if (const SideBySide shown = runs_.described(view_); shown != kept && !runs_.playing()) {
    Comparison comparison = panel.state.comparison();
    comparison.side_by_side = shown;
    panel.ask(std::move(comparison));
  }
}

}  // namespace warpwalk
