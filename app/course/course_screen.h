// The home screen: what comes next, and the course's one path with the learner's progress along it.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

class CourseScreen {
 public:
  explicit CourseScreen(const std::function<void()>& wake);
  void draw(const PanelContext& panel, Rect area);

 private:
  struct Stop {
    std::string file, key, title, summary;
    std::size_t part = 0, steps = 0;
    bool has_task = false, is_puzzle = false;

    [[nodiscard]] bool is_done(const AppState& state) const;
    [[nodiscard]] std::string kind() const;
  };

  [[nodiscard]] const Stop* next_stop(const AppState& state) const;  // Null once all are done.
  void fetch_cover(const Stop& stop);
  void draw_welcome(const PanelContext& panel, Rect area) const;
  void draw_next(const PanelContext& panel, Rect area, const Stop* next);
  void draw_part(const PanelContext& panel, Rect row, std::size_t part);
  void draw_stop(const PanelContext& panel, Rect row, std::size_t index, bool is_next) const;
  void draw_path(const PanelContext& panel, Rect area, const Stop* next);

  std::vector<std::string> parts_;
  std::vector<Stop> stops_;
  std::optional<std::size_t> open_part_;
  const Stop* shown_next_ = nullptr;  // What the open part and the cover were chosen for.
  Cover cover_;
  BackgroundJob background_;
};

}  // namespace warpwalk
