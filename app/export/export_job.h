// A film or a transcript being made beside the window. It needs a GL context of its own, so `warpwalk render`
// makes it from a saved moment.
#pragma once

#include <atomic>
#include <future>

#include "app/desk/desk.h"
#include "app/export/scratch_path.h"

namespace warpwalk {

class ExportJob {
 public:
  // Of the stretch that the timeline shows. Throws InputError.
  ExportJob(const Desk& desk, std::string file);

  // Keeps Desk::exporting up to date and heeds its Cancel. Once it has told the outcome, it returns false.
  bool report_to(Desk& desk);

 private:
  std::string file_;
  ScratchPath moment_file_{"export", kMomentEnding};
  std::atomic<int> percent_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<void> done_;  // Last, so that it is awaited before the rest goes.
};

}  // namespace warpwalk
