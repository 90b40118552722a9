// The lessons that come with Warpwalk, and how a name on the command line finds a lesson.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace warpwalk {

// A stretch of the course's one path, with its lessons and puzzles in order.
struct CoursePart {
  std::string title;
  std::vector<std::string> files;
};

std::vector<std::string> lecturers_files();  // Those that `warpwalk site` has put into this page.
std::vector<CoursePart> course_parts();      // Throws InputError.
std::vector<std::string> course_files();     // Those of all the parts.
std::vector<std::string> lesson_ids();       // Likewise: "10-coalescing".
std::string tour_file();

// The file of a lesson or puzzle of the course, named as "10-coalescing", "10" or "p3", or of "tour"; or
// `name` itself if that is a lesson's file.
std::optional<std::string> lesson_file_for(const std::string& name);

}  // namespace warpwalk
