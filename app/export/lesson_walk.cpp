#include "app/export/lesson_walk.h"

#include <fmt/core.h>

#include "app/export/headless.h"
#include "render/canvas/layout_faults.h"
#include "render/gl/offscreen.h"

namespace warpwalk {

void walk_lesson(MainWindow& window, const std::string& file, const Limits& limits,
                 const std::function<void(const Page&, bool)>& visit) {
  AppState& state = window.state;
  const Tutor& tutor = state.tutor();
  state.open_lesson(file, 0, limits);
  for (std::size_t step = 0; step < tutor.lesson().steps.size(); ++step) {
    if (step > 0) state.apply(lesson_action::GoTo{step});
    settle_lesson(state);
    if (tutor.is_asking()) {
      visit(*tutor.page(), true);
      state.apply(lesson_action::Answer{});
      settle_lesson(state);
    }
    visit(*tutor.page(), false);
  }
}

void verify_pictures(MainWindow& window, const std::string& file, const Limits& limits,
                     LessonReport& report) {
  constexpr Viewport kSmallProjector{1280, 720};
  constexpr float kLeastPixels = 9;
  const Tutor& tutor = window.state.tutor();
  const LessonFit& fit = window.lesson_fit();
  walk_lesson(window, file, limits, [&](const Page& page, bool is_asking) {
    for (const bool presenting : {true, false}) {
      window.state.apply(presenting ? action::Present{.afresh = false} : action::Present{std::nullopt});
      const auto warn = [&](const std::string& cause) {
        report.warnings.push_back(
            {tutor.lesson().steps[page.step].place, fmt::format("step {}, {} 1280x720: {}", page.step + 1,
                                                                presenting ? "presented at" : "at", cause)});
      };
      const std::vector<std::string> faults =
          layout_faults(settled_picture(window, kSmallProjector), kLeastPixels);
      if (!faults.empty()) warn(faults.front());
      if (fit.text_overflows) warn("the text does not fit without scrolling");
      if (fit.code_overflows) warn("the code or the table does not fit without scrolling");
    }
    if (!is_asking)
      report.errors.insert(report.errors.end(), fit.missing_parts.begin(), fit.missing_parts.end());
  });
}

std::size_t save_lesson_pictures(MainWindow& window, const std::vector<std::string>& files,
                                 const Limits& limits, Viewport viewport, const std::string& folder) {
  Offscreen offscreen(window.fonts());
  std::size_t saved = 0;
  for (const std::string& file : files)
    walk_lesson(window, file, limits, [&](const Page& page, bool is_asking) {
      const std::string name = fmt::format("{}-{:02}{}.png", window.state.tutor().lesson().id, page.step + 1,
                                           is_asking ? "-question" : "");
      save_picture(settled_picture(window, viewport), std::filesystem::path(folder) / name, window.fonts(),
                   &offscreen.painter());
      ++saved;
    });
  return saved;
}

}  // namespace warpwalk
