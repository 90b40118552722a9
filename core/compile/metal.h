// Rewrites Metal into the C++ that clang compiles against the prelude, keeping every line where it is.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/compile/source_files.h"

namespace warpwalk {

struct RewrittenMetal {
  std::string text;
  std::string swizzles;  // A definition of the macro that declares those that the text uses.
};

// Takes the preprocessor's output. Throws InputError, with the line, for what lies outside the subset.
RewrittenMetal rewrite_metal(std::string_view preprocessed, const SourceFiles& files,
                             const std::vector<std::string>& defines);

}  // namespace warpwalk
