#include "app/export/headless.h"

#include "core/base/text_file.h"
#include "core/scene/scene_reader.h"

namespace warpwalk {

void open_on(Desk& desk, const command::Open& request) {
  desk.open(request);
  desk.tick(0);
  if (!desk.frame().loaded) {
    const InputError error(desk.frame().errors);
    const bool has_code = std::ranges::any_of(
        error.diagnostics(), [](const Diagnostic& d) { return d.place.file.ends_with("#code"); });
    if (!has_code) throw error;
    throw placed_in_scene(error, ending_of(request.file) == kMomentEnding
                                     ? load_moment(request.file).setup.scene
                                     : load_scene(request.file));
  }
}

void go_to_telling_moment(Desk& desk) {
  const auto run = [&](const Command& command) {
    desk.send(command);
    desk.tick(0);
  };
  if (desk.stage.view <= View::Multiprocessor) {
    Cycle liveliest = 0;
    std::size_t most = 0;
    for (Cycle part = 3; part < 18; ++part) {
      run(command::Seek{desk.frame().last_cycle() * part / 24});
      std::set<Stall> reasons;
      for (const WarpState& warp : desk.frame().warps) reasons.insert(warp.status.stall);
      reasons.erase(Stall::Finished);
      if (desk.frame().block && reasons.size() > most)
        std::tie(most, liveliest) = std::pair(reasons.size(), desk.frame().now);
    }
    run(command::Seek{liveliest});
    if (desk.stage.view == View::Multiprocessor)
      run(command::Step{desk.frame().block ? Direction::Forward : Direction::Back, StepUnit::Instruction});
  } else {
    run(command::Step{Direction::Forward, StepUnit::Access});
  }
  if (desk.frame().ended() || desk.frame().now == 0) {
    run(command::Seek{0});
    run(command::Step{Direction::Forward, StepUnit::Instruction});
  }
}

void settle_lesson(Desk& desk) {
  desk.tutor.animates = false;
  do desk.tick(0);
  while (desk.tutor.busy());
  desk.player.hold_at(static_cast<double>(desk.frame().now));
  if (!desk.tutor.errors().empty()) throw InputError(desk.tutor.errors());
}

Picture settled_picture(Workbench& workbench, Viewport viewport) {
  constexpr int kMostPasses = 8;
  Picture picture;
  for (int pass = 1; pass <= kMostPasses; ++pass) {
    workbench.desk.tick(pass);
    workbench.desk.player.hold_at(static_cast<double>(workbench.desk.frame().now));
    picture = workbench.draw({.seconds = static_cast<double>(pass)}, viewport);
    if (!workbench.memory.redraw_at) break;
  }
  return picture;
}

}  // namespace warpwalk
