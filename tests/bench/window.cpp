// How soon the window answers, and how quickly it draws.
#include <fmt/core.h>

#include <cmath>
#include <semaphore>

#include "app/window/export.h"
#include "core/base/os.h"
#include "render/gl/offscreen.h"
#include "tests/bench/bench.h"

namespace warpwalk::bench {
namespace {

// The window's loop, with its worker thread. Reading the pixels back stands in for showing them.
class HiddenWindow {
 public:
  HiddenWindow() : workbench({.wake = [this] { woken_.release(); }}), offscreen_(workbench.fonts()) {}

  // Draws whenever a window would, and paints the first picture for which the condition holds.
  template <class Condition>
  void run_until(Condition holds) {
    constexpr double kLongestWait = 0.1, kPatience = 60;
    for (const double start = now(); now() < start + kPatience;) {
      const Picture picture = workbench.draw({.seconds = now()}, {});
      if (holds()) return void(offscreen_.painter().capture(picture));
      const double wait = std::min(kLongestWait, workbench.memory.redraw_at.value_or(HUGE_VAL) - now());
      std::ignore = woken_.try_acquire_for(std::chrono::duration<double>(std::max(wait, 0.008)));
    }
    throw std::runtime_error("the window never showed what was awaited");
  }

  // From the action to the picture of a new run.
  template <class Action>
  double milliseconds_to_rerun(Action action) {
    const Desk& desk = workbench.desk;
    const auto before = desk.frame().loaded;
    const double seconds = seconds_of([&] {
      action();
      run_until([&] { return desk.frame().loaded != before && desk.player.state().settled; });
    });
    run_until([&] { return !desk.player.state().working; });
    return 1000 * seconds;
  }

 private:
  [[nodiscard]] double now() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - opened_).count();
  }

  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  std::counting_semaphore<> woken_{0};

 public:
  Workbench workbench;

 private:
  Offscreen offscreen_;
};

double start_milliseconds() {
  const std::string picture = os::cache_folder() / "bench" / "start.png";
  return 1000 * percentile(50, 5, [&] {
           return seconds_of(
               [&] { output_of({WARPWALK_PROGRAM, "render", "opening", "--at", "0", "--out", picture}); });
         });
}

double edit_milliseconds() {
  HiddenWindow window;
  Desk& desk = window.workbench.desk;
  window.milliseconds_to_rerun([&] { desk.open(command::Open{"reduction"}); });
  return percentile(50, 5, [&] {
    // The time makes a text that the cache has never seen.
    const auto time = std::chrono::system_clock::now().time_since_epoch().count();
    const KeyPress typed{.text = fmt::format("const long edit{0} = {0};\n", time)};
    std::optional<std::string> copied;
    return window.milliseconds_to_rerun([&] { desk.document.source.buffer.press(typed, copied); });
  });
}

void open_part_way(Workbench& workbench, const std::string& file) {
  workbench.desk.open(command::Open{file});
  workbench.desk.tick(0);
  workbench.desk.send(command::Seek{workbench.desk.frame().last_cycle() / 3});
  settled_picture(workbench, {});
}

double full_chip_milliseconds() {
  Workbench workbench;
  open_part_way(workbench, "tests/bench/full_chip.yaml");
  return 1000 * percentile(50, 200, [&] { return seconds_of([&] { workbench.draw({}, {1920, 1080}); }); });
}

double frames_per_second() {
  Workbench workbench;
  open_part_way(workbench, "opening");
  Offscreen offscreen(workbench.fonts());
  Input input;
  return 1 / percentile(50, 60, [&] {
           if (!workbench.desk.player.playing()) workbench.desk.player.play();
           input.seconds += 1.0 / 30;
           return seconds_of([&] { offscreen.painter().capture(workbench.draw(input, {1920, 1080})); });
         });
}

}  // namespace

std::vector<Measure> window_measures() {
  using enum Measure::Bound;
  return {
      {"start", "Start to first frame", "ms", start_milliseconds, AtMost, 500},
      {"edit", "Source edit to new picture", "ms", edit_milliseconds, AtMost, 700},
      {"frame", "Building a 1920x1080 frame of an H100 with every warp slot in use", "ms",
       full_chip_milliseconds},
      {"play", "Playing the toy preset at 1920x1080", "frames a second", frames_per_second},
  };
}

}  // namespace warpwalk::bench
