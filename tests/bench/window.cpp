// How soon the window answers, and how quickly it draws.
#include <fmt/core.h>
#include <glad/gl.h>

#include <cmath>
#include <ctime>
#include <semaphore>
#include <utility>

#include "app/export/headless.h"
#include "core/base/os.h"
#include "core/lesson/course.h"
#include "render/gl/offscreen.h"
#include "tests/bench/bench.h"
#include "tests/bench/measuring.h"

namespace warpwalk::bench {
namespace {

// The window's loop, with its worker thread. Reading the pixels back stands in for showing them.
class HiddenWindow {
 public:
  // Reading back takes buffers that a real window does not, so where memory is measured it is done only once.
  enum class Paints : std::uint8_t { Always, Once };
  explicit HiddenWindow(Paints paints) : paints_(paints) {}

  [[nodiscard]] AppState& state() { return window_.state; }

  // From the action to the first picture for which the condition holds. Background work then gets to finish.
  template <class Action, class Condition>
  double milliseconds_until(Action action, Condition holds) {
    const double seconds = seconds_of([&] {
      action();
      const Picture picture = draw_until(holds);
      if (!std::exchange(has_painted_, true) || paints_ == Paints::Always)
        offscreen_.painter().capture(picture);
    });
    draw_until([&] { return !state().player().state().working; });
    return 1000 * seconds;
  }

  template <class Action>
  double milliseconds_to_new_run(Action action) {
    const auto before = state().frame().loaded;
    return milliseconds_until(
        action, [&] { return state().frame().loaded != before && state().player().state().settled; });
  }

  template <class Action>
  double milliseconds_to_lesson_page(Action action) {
    const double taken = milliseconds_until(
        action, [&] { return !state().tutor().busy() && state().player().state().settled; });
    if (!state().tutor().errors().empty()) throw InputError(state().tutor().errors());
    return taken;
  }

  // As the window's loop does, it polls, and draws only when it is woken or a picture is due.
  double percent_of_a_core_at_rest() {
    constexpr double kPollSeconds = 0.4, kSeconds = 4;
    draw_until([&] { return !window_.ui_memory().redraw_at; });
    const std::clock_t before = std::clock();
    for (const double start = now(); now() < start + kSeconds;) {
      const bool is_woken = woken_.try_acquire_for(std::chrono::duration<double>(kPollSeconds));
      if (state().poll() || is_woken || window_.ui_memory().redraw_at) window_.draw({.seconds = now()}, {});
    }
    return 100.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / kSeconds;
  }

 private:
  template <class Condition>
  Picture draw_until(Condition holds) {
    constexpr double kShortestFrame = 0.008, kLongestWait = 0.1, kPatience = 60;
    for (const double start = now(); now() < start + kPatience;) {
      Picture picture = window_.draw({.seconds = now()}, {});
      if (holds()) return picture;
      const double wait =
          std::clamp(window_.ui_memory().redraw_at.value_or(HUGE_VAL) - now(), kShortestFrame, kLongestWait);
      std::ignore = woken_.try_acquire_for(std::chrono::duration<double>(wait));
    }
    throw std::runtime_error("the window never showed what was awaited");
  }

  [[nodiscard]] double now() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - opened_).count();
  }

  Paints paints_;
  bool has_painted_ = false;
  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  std::counting_semaphore<> woken_{0};
  MainWindow window_{{.wake = [this] { woken_.release(); }, .opens_on_data = false}};
  Offscreen offscreen_{window_.fonts()};
};

double start_milliseconds() {
  const std::string picture = os::cache_folder() / "bench" / "start.png";
  return 1000 * percentile(50, 5, [&] {
           return seconds_of(
               [&] { output_of({WARPWALK_PROGRAM, "render", "opening", "--at", "0", "--out", picture}); });
         });
}

double edit_milliseconds() {
  HiddenWindow window(HiddenWindow::Paints::Always);
  AppState& state = window.state();
  window.milliseconds_to_new_run([&] { state.open(command::Open{"reduction"}); });
  return percentile(50, 5, [&] {
    // The time makes a text that the cache has never seen.
    const auto time = std::chrono::system_clock::now().time_since_epoch().count();
    const KeyPress typed{.text = fmt::format("const long edit{0} = {0};\n", time)};

    return window.milliseconds_to_new_run([&] { state.apply(action::EditSource{typed}); });
  });
}

double idle_percent() {
  HiddenWindow window(HiddenWindow::Paints::Once);
  window.milliseconds_to_new_run([&] { window.state().open(command::Open{"opening"}); });
  return window.percent_of_a_core_at_rest();
}

struct CourseTimes {
  std::vector<double> openings, turns;
};

// Opens every lesson, goes to its first step with a knob, and turns that to three of its other stops.
CourseTimes sample_course(HiddenWindow::Paints paints = HiddenWindow::Paints::Always) {
  constexpr unsigned kTurns = 3;
  HiddenWindow window(paints);
  AppState& state = window.state();
  const Tutor& tutor = state.tutor();
  window.milliseconds_to_new_run([&] { state.open(command::Open{"opening"}); });
  state.apply(action::StopAnimating{});
  CourseTimes times;
  for (const std::string& file : course_files()) {
    times.openings.push_back(window.milliseconds_to_lesson_page([&] { state.open_lesson(file, 0, {}); }));
    const std::vector<LessonStep>& steps = tutor.lesson().steps;
    const auto step = std::ranges::find_if(steps, [](const LessonStep& each) { return !each.knobs.empty(); });
    const LessonKnob* knob = step == steps.end() ? nullptr : tutor.lesson().knob(step->knobs.front());
    if (knob == nullptr) continue;
    window.milliseconds_to_lesson_page(
        [&] { state.apply(lesson_action::GoTo{static_cast<std::size_t>(step - steps.begin())}); });
    std::vector<LessonKnob::Stop> stops = knob->stops;
    std::erase_if(
        stops, [&](const LessonKnob::Stop& stop) { return stop.value == tutor.settings().at(knob->name); });
    for (std::size_t turns = std::min<std::size_t>(kTurns, stops.size()), turn = 1; turn <= turns; ++turn)
      times.turns.push_back(window.milliseconds_to_lesson_page([&] {
        state.apply(lesson_action::Turn{knob->name, stops[turn * stops.size() / turns - 1].value});
      }));
  }
  return times;
}

double course_megabytes() {
  sample_course(HiddenWindow::Paints::Once);
  return peak_megabytes();
}

void open_part_way(MainWindow& window, const std::string& file) {
  window.state.apply(Settings{.panels = {"instructions", "launch", "values", "timeline"}});
  window.state.open(command::Open{file});
  window.state.apply(action::ShowView{View::Chip, false});
  window.state.tick(0);
  window.state.apply(command::Seek{window.state.frame().last_cycle() / 3});
  settled_picture(window, {});
}

double full_chip_milliseconds() {
  MainWindow window;
  open_part_way(window, "tests/bench/full_chip.yaml");
  return 1000 * percentile(50, 200, [&] { return seconds_of([&] { window.draw({}, {1920, 1080}); }); });
}

double frames_per_second() {
  MainWindow window;
  open_part_way(window, "opening");
  Offscreen offscreen(window.fonts());
  // One target for all frames, as a window has. It goes with the context.
  GLuint target = 0, framebuffer = 0;
  glGenRenderbuffers(1, &target);
  glBindRenderbuffer(GL_RENDERBUFFER, target);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1920, 1080);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
  Input input;
  return 1 / percentile(50, 60, [&] {
           if (!window.state.player().playing()) window.state.apply(action::Play{});
           input.seconds += 1.0 / 30;
           return seconds_of([&] {
             offscreen.painter().paint(window.draw(input, {1920, 1080}));
             glFinish();
           });
         });
}

struct DataCosts {
  double opening_milliseconds = 0, click_milliseconds = 0, more_megabytes = 0;
};

// The view opens once the run's own background work is done, so that all the memory that it adds is its own.
DataCosts sample_data_view() {
  HiddenWindow window(HiddenWindow::Paints::Always);
  AppState& state = window.state();

  window.milliseconds_to_new_run([&] { state.open(command::Open{"tests/bench/matmul_data.yaml"}); });
  const double before = peak_megabytes();
  DataCosts costs;
  costs.opening_milliseconds =
      window.milliseconds_until([&] { state.apply(action::ShowView{View::Data, false}); },
                                [&] { return state.frame().data && state.frame().data->block; });
  const auto arrays = state.frame().data->arrays;
  std::uint32_t cell = 0;
  costs.click_milliseconds = percentile(100, 5, [&] {
    const dataflow::Spot spot{arrays->named("c").value(), cell += 12'345};
    Selection selection = state.frame().selection;
    selection.cell = cell_for(*arrays, spot, 0);
    return window.milliseconds_until([&] { state.apply(command::Select{selection}); },
                                     [&] {
                                       const DataStory& story = *state.frame().data;
                                       return story.answer && story.answer->element.first == spot.cell &&
                                              story.block->graph.block == story.answer->written->block;
                                     });
  });
  costs.more_megabytes = peak_megabytes() - before;
  return costs;
}

}  // namespace

std::vector<Measure> window_measures() {
  using enum Measure::Bound;
  return {
      {"start", "Start to first frame", "ms", start_milliseconds, AtMost, 500},
      {"idle", "A window at rest", "% of a core", idle_percent, AtMost, 0.5},
      {"edit", "Source edit to new picture", "ms", edit_milliseconds, AtMost, 700},
      {"lesson", "Opening a lesson, slowest of the course", "ms",
       [] { return percentile(100, sample_course().openings); }, AtMost, 500},
      {"knob", "Knob to new picture, median", "ms", [] { return percentile(50, sample_course().turns); },
       AtMost, 100},
      {"knob-slow", "The same, 95th percentile", "ms", [] { return percentile(95, sample_course().turns); },
       AtMost, 100},
      {"memory-lesson", "Memory in lessons, OpenGL's included", "MB", course_megabytes, AtMost, 200},
      {"frame", "Building a 1920x1080 frame of an H100 with every warp slot in use", "ms",
       full_chip_milliseconds, AtMost, 4},
      {"play", "Playing the toy preset at 1920x1080", "frames a second", frames_per_second, AtLeast, 30},
      {"data-open", "The Data view's first picture of a tiled 256x256 product", "ms",
       [] { return sample_data_view().opening_milliseconds; }, AtMost, 1000},
      {"data-click", "From a click on an element there to its sources, slowest of five", "ms",
       [] { return sample_data_view().click_milliseconds; }, AtMost, 300},
      {"data-memory", "The memory that those two add", "MB", [] { return sample_data_view().more_megabytes; },
       AtMost, 256},
  };
}

}  // namespace warpwalk::bench
