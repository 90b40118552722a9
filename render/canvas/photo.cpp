#include "render/canvas/photo.h"

#include <fmt/core.h>
#include <stb/stb_image.h>

#include <memory>

namespace warpwalk {
namespace {

// A camera stores rows as its sensor lay, and notes in the Exif data which of eight ways is up.
unsigned exif_orientation(std::string_view jpeg) {
  constexpr unsigned kAsStored = 1, kOrientationTag = 0x112, kStartOfScan = 0xffda;
  constexpr std::string_view kExif("Exif\0\0", 6);
  bool is_big_endian = true;
  std::string_view bytes = jpeg;
  const auto number = [&](std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < size && at + size <= bytes.size(); ++i)
      value = value << 8 | static_cast<std::uint8_t>(bytes[at + (is_big_endian ? i : size - 1 - i)]);
    return value;
  };
  if (!jpeg.starts_with("\xff\xd8")) return kAsStored;
  std::size_t segment = 2;
  while (segment + 4 < jpeg.size() && !jpeg.substr(segment + 4).starts_with(kExif)) {
    if (number(segment, 2) == kStartOfScan) return kAsStored;
    segment += 2 + number(segment + 2, 2);
  }
  if (segment + 4 >= jpeg.size()) return kAsStored;
  bytes = jpeg.substr(segment + 4 + kExif.size(), number(segment + 2, 2));
  is_big_endian = bytes.starts_with("MM");
  const std::size_t table = number(4, 4);
  for (std::size_t entry = 0; entry < number(table, 2); ++entry)
    if (const std::size_t at = table + 2 + 12 * entry; number(at, 2) == kOrientationTag)
      return number(at + 8, 2);
  return kAsStored;
}

Image upright(const Image& stored, unsigned orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_below = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image turned = stored;
  if (transposed) std::swap(turned.width, turned.height);
  auto pixel = turned.pixels.begin();
  for (int y = 0; y < turned.height; ++y)
    for (int x = 0; x < turned.width; ++x) {
      const int column = transposed ? y : x, row = transposed ? x : y;
      *pixel++ = stored.pixels[(from_below ? stored.height - 1 - row : row) * stored.width +
                               (from_right ? stored.width - 1 - column : column)];
    }
  return turned;
}

}  // namespace

void check_photo(std::string_view bytes, const Place& place) {
  constexpr std::int64_t kMostPixels = 64'000'000;
  int width = 0, height = 0;
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &width, &height, nullptr) == 0)
    throw InputError(place, "this is no PNG or JPEG picture");
  if (std::int64_t{width} * height > kMostPixels)
    throw InputError(
        place, fmt::format("a picture may have 64 million pixels, but this one is {} by {}", width, height));
}

Image decode_photo(std::string_view bytes, const Place& place, int most_side) {
  constexpr int kChannels = sizeof(Color);
  check_photo(bytes, place);
  int width = 0, height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &width, &height, nullptr, kChannels),
      stbi_image_free);
  if (!decoded) throw InputError(place, fmt::format("this picture is damaged ({})", stbi_failure_reason()));

  // Each pixel is the mean of a square of the file's.
  const int side = (std::max(width, height) + most_side - 1) / most_side;
  Image photo{.width = std::max(1, width / side), .height = std::max(1, height / side), .smooth = true};
  const int across = std::min(side, width), down = std::min(side, height);
  const auto mean = [&](std::ptrdiff_t x, std::ptrdiff_t y, int channel) {
    std::int64_t sum = 0;
    for (std::ptrdiff_t row = y * side; row < y * side + down; ++row)
      for (std::ptrdiff_t column = x * side; column < x * side + across; ++column)
        sum += decoded.get()[(row * width + column) * kChannels + channel];
    return static_cast<std::uint8_t>(sum / across / down);
  };
  for (int y = 0; y < photo.height; ++y)
    for (int x = 0; x < photo.width; ++x)
      photo.pixels.push_back({mean(x, y, 0), mean(x, y, 1), mean(x, y, 2), mean(x, y, 3)});
  return upright(photo, exif_orientation(bytes));
}

void draw_photo(Canvas& canvas, Rect area, const Image& photo) {
  if (photo.pixels.empty()) return;
  const Point size{static_cast<float>(photo.width), static_cast<float>(photo.height)};
  const float zoom = std::min(area.w / size.x, area.h / size.y);
  const Rect place = Rect::around(area.centre(), size.x * zoom, size.y * zoom);
  if (!canvas.visible(place)) return;
  canvas.box(place, Color::hex(0xffffff));  // Drawings with no ground of their own are made for paper.
  canvas.image(place, photo);
}

}  // namespace warpwalk
