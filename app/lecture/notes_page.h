// The lecturer's own window: the step's notes, the next step and a clock.
#pragma once

#include "app/lecture/step_pictures.h"
#include "app/state/app_state.h"

namespace warpwalk {

struct LectureClock {
  std::string time_of_day;
  std::int64_t minutes_gone = 0;
  bool operator==(const LectureClock&) const = default;
};

void draw_notes_page(Canvas& canvas, const AppState& state, StepPictures& pictures,
                     const LectureClock& clock);

}  // namespace warpwalk
