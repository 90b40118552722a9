// The lessons that come with Warpwalk, and how a name on the command line finds a lesson.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace warpwalk {

std::vector<std::string> course_files();  // In the order of the course.
std::vector<std::string> lesson_ids();    // Likewise: "10-coalescing".
std::string tour_file();

// The file of a lesson of the course, named as "10-coalescing" or "10", or of "tour"; or `name` itself if
// that is a lesson's file.
std::optional<std::string> lesson_file_for(const std::string& name);

}  // namespace warpwalk
