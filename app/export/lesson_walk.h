// Takes a window with no thread through a lesson, to check its pictures, save them or put them on a page.
#pragma once

#include "app/main_window/main_window.h"
#include "core/lesson/verify.h"

namespace warpwalk {

// Calls `visit` on each step with its picture at rest, and once more before that while a question is open.
// Throws InputError at a step that cannot be shown.
void walk_lesson(MainWindow& window, const std::string& file, const Limits& limits,
                 const std::function<void(const Page&, bool is_asking)>& visit);

// Adds what only drawing shows: a highlight that finds nothing, and text that does not fit.
void verify_pictures(MainWindow& window, const std::string& file, const Limits& limits, LessonReport& report);

// Writes FOLDER/ID-STEP.png, and ID-STEP-question.png before an answer. Returns how many.
std::size_t save_lesson_pictures(MainWindow& window, const std::vector<std::string>& files,
                                 const Limits& limits, Viewport viewport, const std::string& folder);

}  // namespace warpwalk
