// Pictures, films and transcripts.
#include "app/export/export.h"
#include "core/base/os_process.h"
#include "core/base/text_file.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

using Exports = DrivenWindow;

TEST_F(Exports, ExportsEveryFormat) {
  const std::pair<std::string, std::string> formats[] = {
      {".png", "PNG"}, {".svg", "<svg"}, {".txt", "banks.cu"}, {".gif", "GIF89a"}, {".mp4", "ftyp"}};
  for (const auto& [ending, mark] : formats) {
    open("banks");
    const ExportRequest request{
        .file = folder + "/out" + ending, .viewport = {320, 180}, .slide = true, .seconds = 0.2};
    if ((ending == ".gif" || ending == ".mp4") && !os::find_program("ffmpeg")) {
      EXPECT_THROW(export_file(*window, request), InputError);
      continue;
    }
    export_file(*window, request);
    EXPECT_LT(read_file(request.file, ~0ULL, "").find(mark), 8U) << ending;
  }
}

TEST_F(Exports, ASlideOfTheHostViewIsOfTheTimeOnScreen) {
  open("tests/data/scenes/steps_format1.yaml", "h100");
  type("7");
  click({"stage.host.time"}, {0.1F, 0.99F});
  picture = window->draw_slide(viewport, 0);
  EXPECT_TRUE(shows("arriving"));
}

}  // namespace
}  // namespace warpwalk
