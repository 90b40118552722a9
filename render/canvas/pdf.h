// Pictures as the pages of a PDF, with their text as text, through Cairo.
#pragma once

#include <span>
#include <string>

#include "render/canvas/picture.h"

namespace warpwalk {

std::string to_pdf(std::span<const Picture> pages, const std::string& title, Fonts& fonts);

}  // namespace warpwalk
