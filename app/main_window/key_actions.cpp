#include "app/main_window/key_actions.h"

#include "app/panels/panel_context.h"
#include "app/state/catalogue.h"

namespace warpwalk {
namespace {

std::uint32_t wrapped(std::size_t value, int by, std::size_t count) { return (value + count + by) % count; }

Actions change_selection(const AppState& state, const std::function<void(Selection&)>& change) {
  Selection selection = state.frame().selection;
  change(selection);
  if (selection.seat != state.frame().selection.seat) selection.followed_block.reset();
  return {command::Select{selection}};
}

KeyAction selecting(const std::function<void(const Frame&, Selection&)>& change) {
  return [change](const AppState& state) {
    return change_selection(state, std::bind_front(change, std::cref(state.frame())));
  };
}

template <class Part, class Change>
Actions changed(Part part, Change change) {
  change(part);
  return {std::move(part)};
}

}  // namespace

KeyAction next_multiprocessor(int by) {
  return selecting([by](const Frame& frame, Selection& s) {
    s.seat.multiprocessor = wrapped(s.seat.multiprocessor, by, frame.seating().multiprocessors);
  });
}

KeyAction next_warp(int by) {
  return selecting([by](const Frame& frame, Selection& selection) {
    const Seating& seating = frame.seating();
    const std::uint32_t count = seating.slots * seating.warps;
    Seat& seat = selection.seat;
    for (std::uint32_t tries = 0; tries < count; ++tries) {
      const std::uint32_t index = wrapped(seat.slot * seating.warps + seat.warp, by, count);
      seat = {seat.multiprocessor, index / seating.warps, index % seating.warps};
      if (frame.block_at(seat)) break;
    }
  });
}

KeyAction next_lane(int by) {
  return selecting([by](const Frame& frame, Selection& s) {
    s.lane = s.lane ? wrapped(*s.lane, by, frame.plan().warp_width) : 0;
  });
}

KeyAction next_line(int by) {
  return selecting([by](const Frame& frame, Selection& s) {
    s.line = s.line == 0 ? frame.current_line()
                         : std::clamp(s.line + by, 1, static_cast<int>(frame.loaded->lines.size()));
    s.pc = ptx::kNoPc;
  });
}

KeyAction next_preset(int by) {
  return [by](const AppState& state) -> Actions {
    const std::vector<Preset>& presets = builtin_presets();
    const std::string& chosen = state.chosen_preset();
    const auto found =
        std::ranges::find(presets, chosen.empty() ? state.frame().preset().id : chosen, &Preset::id);
    return {action::ChoosePreset{
        presets[found == presets.end() ? 0 : wrapped(found - presets.begin(), by, presets.size())].id}};
  };
}

KeyAction next_speed(int by) {
  return [by](const AppState& state) -> Actions {
    return {action::ChooseSpeed{
        static_cast<std::size_t>(std::max(0, static_cast<int>(state.player().speed()) + by))}};
  };
}

KeyAction rescale(int by) {
  return [by](const AppState& state) {
    return changed(state.settings(), [by](Settings& settings) {
      settings.scale =
          by == 0 ? 1 : std::clamp(std::round(settings.scale * 10 + static_cast<float>(by)) / 10, 0.6F, 1.5F);
    });
  };
}

KeyAction zoom_stage(float factor) {
  return [factor](const AppState& state) {
    return changed(state.look(), [&](StageLook& look) { look.camera.zoom *= factor; });
  };
}

KeyAction pan_stage(Point way) {
  return [way](const AppState& state) {
    return changed(state.look(), [&](StageLook& look) {
      look.camera.centre = look.camera.centre + way * (0.2F / look.camera.zoom);
    });
  };
}

KeyAction turn_page(Direction direction) {
  return [direction](const AppState& state) -> Actions {
    if (!state.talk().active()) return {action::Step{direction}};
    return {direction == Direction::Forward ? Action(talk_action::Advance{}) : talk_action::Retreat{}};
  };
}

Actions next_step_unit(const AppState& state) {
  const std::vector<StepUnit> units = state.step_units();
  const StepUnit next =
      units[wrapped(std::ranges::find(units, state.step_unit()) - units.begin(), 1, units.size())];
  if (!state.presenting()) return {action::ChooseStepUnit{next}};
  return {action::ChooseStepUnit{next}, Notice{"Step by " + std::string(name_of(next))}};
}

Actions show_data(const AppState& state) {
  StageLook look{View::Data, {}, state.look().data};
  if (const auto subject = subject_of(state.frame(), look.data);
      subject && state.shows<screen::Run>() && state.look().view == View::Data)
    look.data.picture = static_cast<DataPicture>(
        wrapped(static_cast<std::size_t>(subject->picture), 1, kDataPictureKeys.size()));
  return {look, action::ShowView{View::Data}};
}

Actions toggle_instructions(const AppState& state) {
  return {
      action::ChooseStepUnit{state.frame().shows_statements() ? StepUnit::Instruction : StepUnit::Statement}};
}

Actions toggle_theme(const AppState& state) {
  return changed(state.settings(), [](Settings& settings) { settings.dark = !settings.dark; });
}

Actions toggle_values(const AppState& state) {
  return {state.settings().with_panel("values", std::ranges::count(state.settings().panels, "values") == 0)};
}

Actions toggle_presenting(const AppState& state) {
  return {state.presenting() ? action::Present{std::nullopt} : action::Present{}};
}

Actions follow_thread(const AppState& state) {
  return change_selection(state, [&](Selection& s) {
    s.lane = s.lane.value_or(0);
    s.followed_block = s.followed_block ? std::nullopt : state.frame().block_at(s.seat);
  });
}

Actions select_lanes_cell(const AppState& state) {
  const Frame& frame = state.frame();
  if (!frame.access || frame.access->accesses.front().space == Space::Local) return {};
  const Access& access = frame.access->accesses.front();
  const unsigned wanted = frame.selection.lane.value_or(0);
  const unsigned lane = access.footprint.active.has(wanted) ? wanted : access.footprint.active.lowest();
  const bool shared = access.space == Space::Shared;
  return change_selection(state, [&](Selection& s) {
    s.cell = Cell{shared ? Space::Shared : Space::Global, access.footprint.address[lane],
                  std::min(access.footprint.bytes, 8U), shared ? frame.access->block : 0};
  });
}

Actions break_at_line(const AppState& state) {
  const Frame& frame = state.frame();
  return {toggle_breakpoint(frame, frame.selection.line != 0 ? frame.selection.line : frame.current_line())};
}

Actions watch_cell(const AppState& state) {
  const std::optional<Cell>& cell = state.frame().selection.cell;
  return cell ? Actions{toggle_watchpoint(state.frame(), *cell)} : Actions{};
}

Actions go_to_last_write(const AppState& state) {
  const std::optional<Cell>& cell = state.frame().selection.cell;
  return cell ? Actions{command::GoToLastWrite{*cell}} : Actions{};
}

Actions back_out(const AppState& state) {
  const std::optional<Presenting>& presenting = state.presenting();
  if (state.is_kept_waiting()) return {action::Cancel{}};
  if (const auto& job = state.exporting(); job && !job->cancelled && !state.is_editing() && !presenting)
    return {action::ReportExport{ExportProgress{job->title, job->share, true}}};
  if (presenting && (presenting->blank || presenting->editing || presenting->tool != Presenting::Tool::Hand))
    return {action::Present{}};
  const bool is_on_screen =
      !state.shows<screen::Run>() && !(presenting && state.talk().scripted() != nullptr);
  if (is_on_screen || state.document().is_draft()) return {action::ShowScreen{}};
  if (presenting) return {action::Present{std::nullopt}};
  if (state.is_editing()) return {action::SetEditing{false}};
  if (state.look().camera != Camera{})
    return changed(state.look(), [](StageLook& look) { look.camera = {}; });
  if (state.look().data.picked)
    return changed(state.look(), [](StageLook& look) { look.data.picked.reset(); });
  return change_selection(state, [](Selection& s) {
    s = {.seat = s.seat, .by_instruction = s.by_instruction, .held_back = s.held_back};
  });
}

}  // namespace warpwalk
