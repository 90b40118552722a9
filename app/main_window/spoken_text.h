// What the window says, as plain text for a screen reader.
#pragma once

#include "app/state/app_state.h"

namespace warpwalk {

struct SpokenText {
  std::string lesson;   // The step's title, text and question, a paragraph to a line.
  std::string caption;  // Empty while the run plays, since it would change too fast to hear.
  std::string notice;
};

SpokenText spoken_text(const AppState& state);

}  // namespace warpwalk
