// Marks a class: each submission alone, in a process of its own, with the same cases for all.
#pragma once

#include <functional>

#include "core/base/os_apart.h"
#include "core/lesson/lesson.h"
#include "core/marking/submissions.h"

namespace warpwalk {

struct SubmissionMark {
  std::string submission, file;  // Its name in the folder, and the source in it that was marked.
  double score = 0;
  std::vector<std::string> reasons, mistakes;  // Both are empty if it passed.
  std::string moment;  // The text of a moment file, if it was asked for and a case failed.

  [[nodiscard]] bool passed() const { return reasons.empty(); }
};

struct MarkingOptions {
  Limits limits;
  os::Allowance allowance{20, 2ULL << 30};
  std::uint32_t seed = 1;
  unsigned jobs = 0;  // 0 for every core.
  bool with_moments = false;
  std::function<void(std::size_t done)> on_progress;
};

// In the order of the submissions. Throws InputError only where the lesson is at fault.
std::vector<SubmissionMark> mark_class(const std::shared_ptr<const Lesson>& lesson,
                                       const std::vector<std::filesystem::path>& submissions,
                                       const MarkingOptions& options);

struct CommonMistake {
  std::string words;
  std::size_t submissions = 0;
};
std::vector<CommonMistake> commonest_mistakes(
    const std::vector<SubmissionMark>& marks);  // The commonest first.

}  // namespace warpwalk
