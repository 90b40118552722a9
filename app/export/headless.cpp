#include "app/export/headless.h"

#include "app/export/telling_data.h"
#include "core/base/text_file.h"
#include "core/scene/scene_reader.h"

namespace warpwalk {

namespace {

void apply_now(AppState& state, const Command& command) {
  state.apply(command);
  state.tick(0);
}

// Of some cycles across the middle of the run, the one at which warps wait for the most different reasons.
Cycle liveliest_cycle(AppState& state) {
  constexpr Cycle kParts = 24, kFirstPart = 3, kLastPart = 17;
  Cycle liveliest = 0;
  std::size_t most = 0;
  for (Cycle part = kFirstPart; part <= kLastPart; ++part) {
    apply_now(state, command::Seek{state.frame().last_cycle() * part / kParts});
    std::set<Stall> reasons;
    for (const WarpState& warp : state.frame().warps) reasons.insert(warp.status.stall);
    reasons.erase(Stall::Finished);
    if (!state.frame().block || reasons.size() <= most) continue;
    most = reasons.size();
    liveliest = state.frame().now;
  }
  return liveliest;
}

}  // namespace

void open_on(AppState& state, const command::Open& request) {
  state.open(request);
  state.tick(0);
  if (state.frame().loaded) return;
  const InputError error(state.frame().errors);
  const auto is_in_inline_code = [](const Diagnostic& fault) { return fault.place.file.ends_with("#code"); };
  if (std::ranges::none_of(error.diagnostics(), is_in_inline_code)) throw error;
  const bool is_moment = ending_of(request.file) == kMomentEnding;
  throw placed_in_scene(error, is_moment ? load_moment(request.file, request.limits).setup.scene
                                         : load_scene(request.file, request.limits));
}

void open_talk_on(AppState& state, const std::vector<std::string>& files, std::size_t step,
                  const Limits& limits) {
  state.apply(action::StopAnimating{});
  state.open_talk(files, limits);
  settle_talk(state);
  state.apply(talk_action::GoTo{step});
  settle_talk(state);
}

void go_to_telling_moment(AppState& state) {
  if (state.look().view == View::Data) return go_to_telling_data(state);
  if (state.look().view <= View::Multiprocessor)
    apply_now(state, command::Seek{liveliest_cycle(state)});
  else
    apply_now(state, command::Step{Direction::Forward, StepUnit::Access});
  if (state.frame().statement && !state.frame().statement->is_done && state.look().view <= View::Lane &&
      state.look().view >= View::Warp)
    apply_now(state, command::Step{Direction::Forward, StepUnit::Statement});
  if (state.look().view == View::Multiprocessor)
    apply_now(state, command::Step{state.frame().block ? Direction::Forward : Direction::Back,
                                   StepUnit::Instruction});
  if (state.frame().ended() || state.frame().now == 0) {
    apply_now(state, command::Seek{0});
    apply_now(state, command::Step{Direction::Forward, StepUnit::Instruction});
  }
}

void settle_lesson(AppState& state) {
  state.apply(action::StopAnimating{});
  do state.tick(0);
  while (state.tutor().busy());
  state.apply(action::HoldAt{static_cast<double>(state.frame().now)});
  // Whoever names a GPU on the command line means that one.
  if (!state.tutor().preset_errors().empty()) throw InputError(state.tutor().preset_errors());
  if (!state.tutor().errors().empty()) throw InputError(state.tutor().errors());
}

void settle_talk(AppState& state) {
  do state.tick(0);
  while (state.talk().busy());
  if (!state.frame().errors.empty()) throw InputError(state.frame().errors);
}

Picture settled_picture(MainWindow& window, Viewport viewport) {
  constexpr int kMostPasses = 8;
  Picture picture;
  for (int pass = 1; pass <= kMostPasses; ++pass) {
    window.state.tick(pass);
    window.state.apply(action::HoldAt{static_cast<double>(window.state.frame().now)});
    picture = window.draw({.seconds = static_cast<double>(pass)}, viewport);
    if (!window.ui_memory().redraw_at) break;
  }
  return picture;
}

}  // namespace warpwalk
