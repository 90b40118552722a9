// A lecturer's own pictures, from the bytes of a PNG or a JPEG file.
#pragma once

#include <string_view>

#include "core/base/error.h"
#include "render/canvas/canvas.h"

namespace warpwalk {

inline constexpr int kMostPhotoSide = 1920;

void check_photo(std::string_view bytes, const Place& place);  // Quickly. Throws InputError at `place`.
// Shrunk until no side is longer than `most_side`. Throws InputError at `place`.
Image decode_photo(std::string_view bytes, const Place& place, int most_side = kMostPhotoSide);

// As large as fits, in the middle of the area.
void draw_photo(Canvas& canvas, Rect area, const Image& photo);

}  // namespace warpwalk
