#include "app/state/error_text.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/base/text_file.h"

namespace warpwalk {

std::string error_text(const Diagnostic& error) {
  const Place& place = error.place;
  const std::string& cause = error.cause;
  if (place.file.empty()) return capitalised(cause);
  if (place.line == 0) return fmt::format("`{}`: {}", place.file, cause);
  return fmt::format("`{}:{}`: {}", place.file, place.line, cause);
}

std::string brief_error_text(Diagnostic error) {
  error.place.file = file_name_of(error.place.file);
  return error_text(error);
}

}  // namespace warpwalk
