// Every step of a talk or a lesson, as a PDF or as one web page. A talk's notes stay private.
#pragma once

#include "app/main_window/main_window.h"

namespace warpwalk {

// All are for a window with no thread, and throw InputError.
using PageProgress = std::function<void(float share)>;
std::string talk_pdf(MainWindow& window, const std::string& title, const PageProgress& progress);
std::string talk_html(MainWindow& window, const std::string& title, const PageProgress& progress);
std::string lessons_pdf(MainWindow& window, const std::vector<std::string>& files, const Limits& limits);
std::string slide_pdf(MainWindow& window, const std::string& title);  // Just what the stage shows now.

}  // namespace warpwalk
