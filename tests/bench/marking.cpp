// How long a class takes to mark.
#include <fmt/core.h>

#include "core/base/os.h"
#include "core/base/os_native.h"
#include "core/base/text.h"
#include "core/lesson/course.h"
#include "core/lesson/lesson.h"
#include "tests/bench/bench.h"
#include "tests/bench/measuring.h"

namespace warpwalk::bench {
namespace {

// Half are right. No two are alike, so none is served from the cache.
double seconds_to_mark_a_class() {
  constexpr int kStudents = 120;
  const auto lesson = load_lesson(lesson_file_for("18").value());
  const LessonTask& task = *lesson->task;
  const os::TemporaryFolder folder;
  for (int student = 0; student < kStudents; ++student)
    os::write_atomically(
        folder.file(fmt::format("Student {}/answer.cu", student)),
        fmt::format("{}// {}\n",
                    student % 2 == 0 ? *task.solution_code : task.wrong[student / 2 % task.wrong.size()].code,
                    student));
  std::string marks;
  const double seconds = seconds_of(
      [&] { marks = output_of({WARPWALK_PROGRAM, "mark", "18", folder.file(""), "--jobs", "2"}); });
  if (!contains(marks, "60 of 120 submissions passed")) throw std::runtime_error("the marks are wrong");
  return seconds;
}

}  // namespace

Measure marking_measure() {
  return {
      "mark", "Marking 120 submissions on two cores", "s", seconds_to_mark_a_class, Measure::Bound::AtMost,
      120};
}

}  // namespace warpwalk::bench
