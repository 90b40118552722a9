// Finds the submissions in a folder as a course system hands it over, and sets each apart from the rest.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/compile/compile.h"

namespace warpwalk {

struct ClassFolder {
  std::vector<std::filesystem::path> submissions;  // By name.
  std::vector<Diagnostic> left_out;
};

ClassFolder read_class_folder(const std::string& folder);  // Throws InputError.

// What a task tells of the file that is wanted, and the headers that it provides.
struct Assignment {
  std::string kernel, starting_code;
  Language language = Language::Cuda;
  std::map<std::filesystem::path, std::string> headers;  // Their text, by their path from the source.
};

struct StagedSource {
  std::string name;  // Within the submission.
  std::string file, code;
  bool has_rivals = false;  // The submission has other sources.
};

// Copies the submission's own files and the task's headers into `folder`, which then holds all that the code
// may read. Throws InputError, in words for the student.
StagedSource stage_submission(const std::filesystem::path& submission, const Assignment& assignment,
                              const std::filesystem::path& folder);

}  // namespace warpwalk
