// Every compile that playing a lesson can call for, apart from the learner's own code.
#pragma once

#include "core/compile/compile.h"
#include "core/lesson/lesson.h"

namespace warpwalk {

struct SourceBuild {
  Source source;
  Build build = Build::Written;
};

// Both leave out what is there already.
void add_source(Source source, Build build, unsigned warp_width, std::vector<SourceBuild>& into);
void add_lesson_sources(const std::shared_ptr<const Lesson>& lesson, std::vector<SourceBuild>& into);

}  // namespace warpwalk
