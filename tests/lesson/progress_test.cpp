// The file of a learner's progress.
#include <gtest/gtest.h>

#include "core/base/os.h"
#include "core/lesson/progress.h"

namespace warpwalk {
namespace {

TEST(Progress, OpensTheFirstFormatAndReadsBackAnyText) {
  CourseProgress progress = load_progress("tests/data/lessons/progress1.yaml");
  const LessonProgress stored{
      2, 9, {{"Off by one", "5"}}, "__global__ void mine() {\n\t// größer\n}\n", {{"block", "128"}}, true};
  EXPECT_EQ(progress, (CourseProgress{"10-coalescing", {{"10-coalescing", stored}}}));
  for (const std::string& text :
       {std::string(), std::string(" a: b # c\r\n\x01\"\\ "), std::string("null"), std::string(3000, '?')}) {
    progress.lessons["/a b/c.yaml"] = {.answers = {{text, text}}, .code = text};
    const std::string file = testing::TempDir() + "progress-round-trip.yaml";
    os::write_atomically(file, to_yaml(progress));
    EXPECT_EQ(load_progress(file), progress) << text;
  }
}

}  // namespace
}  // namespace warpwalk
