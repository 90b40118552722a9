#include "app/cli/picture_options.h"

#include <charconv>

#include "core/base/suggest.h"

namespace warpwalk::cli {
namespace {

std::vector<std::string> theme_words() { return {"dark", "light"}; }

}  // namespace

Option theme_option() {
  return {.name = "--theme", .value = "THEME", .help = list_of(theme_words()), .suggest = theme_words};
}
Option size_option() { return {"--size", "WxH", "In pixels, such as 1920x1080"}; }

bool wants_dark(const Arguments& arguments) { return arguments.choice("--theme", theme_words()) == 0; }

Viewport size_of(const Arguments& arguments) {
  const std::string text = arguments.text("--size", "1600x900");
  const char* end = text.data() + text.size();
  int width = 0, height = 0;
  const char* cross = std::from_chars(text.data(), end, width).ptr;
  const bool well_formed =
      cross != end && (*cross == 'x' || *cross == 'X') && std::from_chars(cross + 1, end, height).ptr == end;
  if (!well_formed || std::min(width, height) < 64 || std::max(width, height) > 8192)
    throw InputError(
        {},
        fmt::format("`--size` must be a width and a height from 64 to 8192, such as `1920x1080`, not `{}`",
                    text));
  return {static_cast<float>(width), static_cast<float>(height)};
}

}  // namespace warpwalk::cli
