#include "app/state/damaged_file.h"

#include <fmt/core.h>

#include <filesystem>

namespace warpwalk {

std::string set_aside(const std::string& file, std::string_view contents, const InputError& error) {
  std::error_code failed;
  std::string aside = file + ".damaged";
  for (int copy = 2; std::filesystem::exists(aside, failed); ++copy)
    aside = fmt::format("{}.damaged{}", file, copy);
  std::filesystem::rename(file, aside, failed);
  const Diagnostic& first = error.diagnostics().front();
  return fmt::format("Your {} could not be read ({}{}). The file is kept as `{}`.", contents,
                     first.place.line > 0 ? fmt::format("line {}: ", first.place.line) : "", first.cause,
                     failed ? file : aside);
}

}  // namespace warpwalk
