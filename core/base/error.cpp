#include "core/base/error.h"

namespace warpwalk {
namespace {

std::string one_per_line(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += (text.empty() ? "" : "\n") + to_string(diagnostic);
  return text;
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  const Place& place = diagnostic.place;
  if (place.file.empty()) return diagnostic.cause;
  std::string text = place.file;
  if (place.line > 0) text += ":" + std::to_string(place.line);
  if (place.line > 0 && place.column > 0) text += ":" + std::to_string(place.column);
  return text + ": " + diagnostic.cause;
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(one_per_line(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(Place place, std::string cause)
    : InputError(std::vector<Diagnostic>{{std::move(place), std::move(cause)}}) {}

}  // namespace warpwalk
