// The files of the web page, as `site` writes them and `serve` serves them.
#pragma once

#include <filesystem>

#include "app/site/own_files.h"

namespace warpwalk::site {

// Throws InputError, which says what to run, unless the data folder has the built page.
void require_page(const std::filesystem::path& data_folder);

// The same input gives the same bytes. Throws InputError.
FileSet make_site(const std::filesystem::path& data_folder, const OwnFiles& own, bool server_compiles);

}  // namespace warpwalk::site
