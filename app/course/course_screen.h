// The home screen: the course's lessons with their pictures and the learner's progress.
#pragma once

#include "app/desk/desk.h"

namespace warpwalk {

class CourseScreen {
 public:
  explicit CourseScreen(const std::function<void()>& wake);
  void draw(Ui& ui, Rect area, Desk& desk);

 private:
  struct Card {
    std::string file, key, title, summary;
    std::size_t steps = 0;
    bool has_task = false;
    Cover cover;

    [[nodiscard]] bool is_done(const Desk& desk) const;
  };

  void fetch_cover();                                           // The next, and then the rest in turn.
  [[nodiscard]] const Card* next_card(const Desk& desk) const;  // Null once all are done.
  void draw_welcome(Ui& ui, Rect area, Desk& desk) const;
  void draw_card(Ui& ui, Rect area, Desk& desk, std::size_t index) const;

  std::vector<Card> cards_;
  std::size_t covers_fetched_ = 0;
  BackgroundJob background_;
};

}  // namespace warpwalk
