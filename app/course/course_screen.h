// The home screen: the course's lessons with their pictures and the learner's progress.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

class CourseScreen {
 public:
  explicit CourseScreen(const std::function<void()>& wake);
  void draw(const PanelContext& panel, Rect area);

 private:
  struct Card {
    std::string file, key, title, summary;
    std::size_t steps = 0;
    bool has_task = false;
    Cover cover;

    [[nodiscard]] bool is_done(const AppState& state) const;
  };

  void fetch_cover();                                                // The next, and then the rest in turn.
  [[nodiscard]] const Card* next_card(const AppState& state) const;  // Null once all are done.
  void draw_welcome(const PanelContext& panel, Rect area) const;
  void draw_card(const PanelContext& panel, Rect area, std::size_t index) const;

  std::vector<Card> cards_;
  std::size_t covers_fetched_ = 0;
  BackgroundJob background_;
};

}  // namespace warpwalk
