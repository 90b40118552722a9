// Pictures as SVG, and pixels as PNG.
#pragma once

#include <string>
#include <string_view>

#include "render/canvas/picture.h"

namespace warpwalk {

enum class PngEffort : std::uint8_t { Small, Fast };

std::string xml_text(std::string_view text);  // One line, safe inside an element or a quoted attribute.
std::string to_svg(const Picture& picture);
std::string to_png(const Image& image, PngEffort effort = PngEffort::Small);

}  // namespace warpwalk
