#include "app/export/lesson_walk.h"

#include <fmt/core.h>

#include "app/export/headless.h"
#include "render/canvas/layout_faults.h"
#include "render/gl/offscreen.h"

namespace warpwalk {

void walk_lesson(Workbench& workbench, const std::string& file, const Limits& limits,
                 const std::function<void(const Page&, bool)>& visit) {
  Desk& desk = workbench.desk;
  Tutor& tutor = desk.tutor;
  desk.open_lesson(file, 0, limits);
  for (std::size_t step = 0; step < tutor.lesson().steps.size(); ++step) {
    if (step > 0) tutor.go_to(step);
    settle_lesson(desk);
    if (tutor.is_asking()) {
      visit(*tutor.page(), true);
      tutor.answer({});
      settle_lesson(desk);
    }
    visit(*tutor.page(), false);
  }
}

void verify_pictures(Workbench& workbench, const std::string& file, const Limits& limits,
                     LessonReport& report) {
  constexpr Viewport kSmallProjector{1280, 720};
  constexpr float kLeastPixels = 9;
  Tutor& tutor = workbench.desk.tutor;
  const LessonFit& fit = workbench.lesson_fit();
  walk_lesson(workbench, file, limits, [&](const Page& page, bool is_asking) {
    for (const bool presenting : {true, false}) {
      workbench.desk.presenting = presenting;
      const auto warn = [&](const std::string& cause) {
        report.warnings.push_back(
            {tutor.lesson().steps[page.step].place, fmt::format("step {}, {} 1280x720: {}", page.step + 1,
                                                                presenting ? "presented at" : "at", cause)});
      };
      const std::vector<std::string> faults =
          layout_faults(settled_picture(workbench, kSmallProjector), kLeastPixels);
      if (!faults.empty()) warn(faults.front());
      if (fit.text_overflows) warn("the text does not fit without scrolling");
      if (fit.code_overflows) warn("the code or the table does not fit without scrolling");
    }
    if (!is_asking)
      report.errors.insert(report.errors.end(), fit.missing_parts.begin(), fit.missing_parts.end());
  });
}

std::size_t save_lesson_pictures(Workbench& workbench, const std::vector<std::string>& files,
                                 const Limits& limits, Viewport viewport, const std::string& folder) {
  Offscreen offscreen(workbench.fonts());
  std::size_t saved = 0;
  for (const std::string& file : files)
    walk_lesson(workbench, file, limits, [&](const Page& page, bool is_asking) {
      const std::string name = fmt::format("{}-{:02}{}.png", workbench.desk.tutor.lesson().id, page.step + 1,
                                           is_asking ? "-question" : "");
      save_picture(settled_picture(workbench, viewport), std::filesystem::path(folder) / name,
                   workbench.fonts(), &offscreen.painter());
      ++saved;
    });
  return saved;
}

}  // namespace warpwalk
