// Pictures, films and transcripts of what is on a MainWindow, chosen by the ending of the file's name.
#pragma once

#include "app/main_window/main_window.h"

namespace warpwalk {

struct ExportRequest {
  std::string file;
  Viewport viewport;
  bool slide = false;                         // The stage and caption only.
  Cycle until = kNever;                       // Films and transcripts run from the state's cycle to this one.
  double seconds = 10;                        // A film's length.
  std::function<void(float share)> progress;  // Of a film.
};

// Whether the file holds a stretch of the run rather than one moment. Throws InputError for an unknown
// ending.
bool is_stretch(const std::string& file);

// For a window with no worker thread. It needs no display, moves the state in time, and throws InputError.
// Returns a remark for the user, or nothing.
std::string export_file(MainWindow& window, const ExportRequest& request);

}  // namespace warpwalk
