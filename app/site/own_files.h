// A lecturer's own files as part of the page's data folder, with all that they need.
#pragma once

#include <vector>

#include "core/base/error.h"
#include "core/base/file_pack.h"
#include "core/base/limits.h"

namespace warpwalk::site {

struct OwnFiles {
  FileSet data;                      // Below site/ and compiled/.
  std::vector<std::string> names;    // Of the named files in there, in order.
  std::vector<std::string> taken;    // Where every file came from, for the lecturer to see.
  std::vector<Diagnostic> warnings;  // Of sources that do not compile.
};

// Throws InputError, also where a file would give away a path of this computer's, or needs one that lies
// neither under the current folder nor under that of a named file.
OwnFiles gather_own_files(const std::vector<std::string>& files, const Limits& limits);

}  // namespace warpwalk::site
