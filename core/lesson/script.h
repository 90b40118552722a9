// A lesson as plain text, answers and all, for a lecturer to read through.
#pragma once

#include "core/lesson/page.h"

namespace warpwalk {

std::string page_script(const Page& page, Vocabulary vocabulary);
std::string example_in_words(const TaskData& example);  // A line for each array.
std::string chart_in_words(const Chart& chart);

}  // namespace warpwalk
