// Pictures, films and transcripts of what is on a Workbench, chosen by the ending of the file's name.
#pragma once

#include "app/workbench/workbench.h"

namespace warpwalk {

struct ExportRequest {
  std::string file;
  Viewport viewport;
  bool slide = false;                         // The stage and caption only.
  Cycle until = kNever;                       // Films and transcripts run from the desk's cycle to this one.
  double seconds = 10;                        // A film's length.
  std::function<void(float share)> progress;  // Of a film.
};

// Whether the file holds a stretch of the run rather than one moment. Throws InputError for an unknown
// ending.
bool is_stretch(const std::string& file);

// For a workbench with no worker thread. It needs no display, moves the desk in time, and throws InputError.
// Returns a remark for the user, or nothing.
std::string export_file(Workbench& workbench, const ExportRequest& request);

}  // namespace warpwalk
