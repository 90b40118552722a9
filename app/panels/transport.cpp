#include "app/panels/transport.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/narration/caption.h"
#include "core/timing/accuracy.h"

namespace warpwalk {
namespace {

bool is_flat_out(std::size_t speed) { return speed + 1 == Player::kSpeeds.size(); }

std::string speed_text(std::size_t speed) {
  if (is_flat_out(speed)) return "Flat out";
  return counted(static_cast<std::uint64_t>(Player::kSpeeds[speed]), "cycle") + " a second";
}

std::string brief_speed_text(std::size_t speed) {
  if (is_flat_out(speed)) return "max";
  const auto cycles = static_cast<std::uint64_t>(Player::kSpeeds[speed]);
  return cycles >= 1000 ? fmt::format("{}k/s", cycles / 1000) : fmt::format("{}/s", cycles);
}

void draw_speed_menu(const PanelContext& panel, Rect area) {
  const Player& player = panel.state.player();
  std::vector<MenuItem> items;
  for (std::size_t i = 0; i < Player::kSpeeds.size(); ++i)
    items.push_back({speed_text(i), i == 0 ? "slow motion" : "", i == player.speed()});
  items.push_back({"Hurry through idle stretches", "", player.skips_idle, true});
  const auto chosen = panel.ui.menu("speed", area, brief_speed_text(player.speed()), items);
  if (chosen == Player::kSpeeds.size())
    panel.ask(action::SkipIdle{!player.skips_idle});
  else if (chosen)
    panel.ask(action::ChooseSpeed{*chosen});
}

void draw_step_menu(const PanelContext& panel, Rect area) {
  const AppState& state = panel.state;
  const std::vector<StepUnit> units = state.step_units();
  std::vector<MenuItem> items;
  for (const StepUnit unit : units)
    items.push_back({capitalised(std::string(name_of(unit))), "", unit == state.step_unit()});
  if (panel.frame.shows_statements()) {
    items.push_back({"Step over calls", "N", false, true});
    items.push_back({"Step out of this call", "R"});
  }
  const auto chosen =
      panel.ui.menu("unit", area, fmt::format("Step by {}", name_of(state.step_unit())), items);
  if (chosen >= units.size())
    panel.ask(command::Step{Direction::Forward,
                            chosen == units.size() ? StepUnit::OverCalls : StepUnit::OutOfCall});
  else if (chosen)
    panel.ask(action::ChooseStepUnit{units[*chosen]});
}

void draw_position(const PanelContext& panel, Rect area) {
  const Player& player = panel.state.player();
  const Survey& survey = *panel.frame.survey;
  const bool waiting = panel.state.is_kept_waiting();
  const bool follows_values = panel.frame.data && !panel.frame.data->task.empty();
  if (!player.state().settled) panel.ui.redraw_in(0.1);
  if (waiting || (player.state().working && (!survey.complete || follows_values))) {
    if (panel.link({"cancel"}, area, "Cancel", waiting ? "Esc" : "Stop running ahead and checking"))
      panel.ask(action::Cancel{});
    panel.canvas.meter(area.cut_bottom(3).moved(0, 3),
                       survey.complete && follows_values ? panel.frame.data->progress : survey.progress,
                       panel.theme.accent);
  }
  const std::string now = "cycle " + with_commas(panel.frame.now);
  std::string text = survey.complete ? now + " of " + with_commas(survey.cycles) : now;
  if (waiting)
    text = player.state().loading ? "compiling…" : "at " + with_commas(player.state().reached) + "…";
  panel.canvas.text_if_fits(area,
                            {waiting ? text : text + ", modelled", text, now, with_commas(panel.frame.now)},
                            {font::kSmall, panel.theme.muted, Face::Mono});
  panel.ui.explain({"position"}, area,
                   {"Values and counts are exact for the instructions shown. Cycles are " +
                        model_caveat(panel.frame.preset()) + ".",
                    "clock cycle"});
}

void draw_transport_buttons(const PanelContext& panel, Rect row) {
  constexpr float kButton = 33;
  const auto playing = panel.state.player().playing();
  const auto button = [&](const char* name, Rect place, Icon icon, std::string_view hint,
                          const Action& action) {
    if (panel.ui.icon_button({name}, place, icon, hint)) panel.ask(action);
  };
  const Rect end = row.cut_right(kButton, gap::kTight), forward = row.cut_right(kButton, gap::kTight);
  const bool rewinds = playing == Direction::Back;
  button("start", row.cut_left(kButton, gap::kTight), Icon::ToStart, "Go to the start (Home)",
         command::Seek{0});
  button("back", row.cut_left(kButton, gap::kTight), Icon::StepBack, "Step back (←)",
         action::Step{Direction::Back});
  button("rewind", row.cut_left(kButton, gap::kTight), rewinds ? Icon::Pause : Icon::Back,
         "Play backwards (Shift+Space)", rewinds ? Action(action::Pause{}) : action::Play{Direction::Back});
  if (panel.ui.button({"play"}, row, playing ? "Pause" : "Play", Emphasis::Strong, "Space"))
    panel.ask(toggle_playing(panel.state));
  button("forward", forward, Icon::StepForward, "Step forward (→)", action::Step{});
  button("end", end, Icon::ToEnd, "Go to the end (End)", command::Seek{kNever});
}

void draw_transport_menus(const PanelContext& panel, Rect row) {
  const Rect speed = row.cut_right(74, gap::kTight);
  draw_step_menu(panel, row);
  draw_speed_menu(panel, speed);
}

}  // namespace

void draw_cycle_slider(const PanelContext& panel, const RegionId& id, Rect area) {
  if (auto cycle = static_cast<double>(panel.frame.now);
      panel.ui.slider(id, area, cycle, 0, static_cast<double>(panel.frame.last_cycle()), 1))
    panel.ask(command::Seek{static_cast<Cycle>(cycle)});
}

void draw_transport(const PanelContext& panel, Rect area) {
  draw_transport_buttons(panel, area.cut_top(30, gap::kUsual));
  draw_transport_menus(panel, area.cut_top(tall::kControl, gap::kSnug));
  draw_position(panel, area.cut_top(tall::kRow));
}

void draw_transport_row(const PanelContext& panel, Rect row) {
  constexpr float kLeastRoomForSlider = 360, kPositionWidth = 250;
  draw_transport_buttons(panel, row.cut_left(kTransportSize.x, gap::kLoose));
  draw_transport_menus(panel, row.cut_left(kTransportSize.x, gap::kLoose).with_height(tall::kControl));
  const Rect position = row.w < kLeastRoomForSlider ? row : row.cut_right(kPositionWidth, gap::kLoose);
  if (position != row) draw_cycle_slider(panel, {"cycle"}, row);
  draw_position(panel, position.with_height(tall::kRow));
}

}  // namespace warpwalk
