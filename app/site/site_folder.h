// Writes a site into a folder that may hold an earlier one, and other files too.
#pragma once

#include <filesystem>

#include "core/base/file_pack.h"

namespace warpwalk::site {

// Replaces or removes only what an earlier call wrote and nobody has changed since. If anything else is in
// the way, it throws InputError and writes nothing.
void write_site(const FileSet& files, const std::filesystem::path& folder);

}  // namespace warpwalk::site
