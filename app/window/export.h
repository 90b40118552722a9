// Pictures, films and transcripts of what is on a Workbench, chosen by the ending of the file's name.
#pragma once

#include "app/panels/workbench.h"

namespace warpwalk {

struct ExportRequest {
  std::string file;
  Viewport viewport;
  bool slide = false;    // The stage and caption only.
  Cycle until = kNever;  // Films and transcripts run from the desk's cycle to this one.
  double seconds = 10;   // A film's length.
};

// Whether the file holds a stretch of the run rather than one moment. Throws InputError for an unknown
// ending.
bool is_stretch(const std::string& file);

// For a workbench with no worker thread. It needs no display, moves the desk in time, and throws InputError.
void export_file(Workbench& workbench, const ExportRequest& request);

// Draws until nothing more changes, as a window would.
Picture settled_picture(Workbench& workbench, Viewport viewport);

}  // namespace warpwalk
