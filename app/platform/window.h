// The real window, through GLFW.
#pragma once

#include <optional>

#include "core/session/command.h"

namespace warpwalk {

struct WindowRequest {
  command::Open open;
  bool plays = false;
  bool presenting = false;
  std::optional<bool> dark;
  bool home = false;                    // The course, or on the first start the tour.
  std::optional<std::size_t> step;      // Of a lesson or a talk.
  int width = 0, height = 0;            // 0 to suit the screen.
  std::vector<std::string> talk_files;  // Several that open together, in place of the file of `open`.
  Build compared_build = Build::Optimised;
};

// What would paint a window, if there is a display. Throws InputError if it gives no OpenGL 3.3.
std::optional<std::string> window_driver();

// Returns false at once if there is no display. Throws InputError if the first file cannot be opened, or
// opened for editing and the window closed before anything ran.
bool run_window(const WindowRequest& request);

}  // namespace warpwalk
