#include "app/export/scratch_path.h"

#include <fmt/core.h>

#include <chrono>

#include "core/base/os.h"

namespace warpwalk {

ScratchPath::ScratchPath(std::string_view stem, std::string_view ending)
    : path(os::cache_folder() / fmt::format("{}-{}{}", stem,
                                            std::chrono::system_clock::now().time_since_epoch().count(),
                                            ending)) {}

ScratchPath::~ScratchPath() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

}  // namespace warpwalk
