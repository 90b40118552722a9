// A lecturer's own pictures.
#include "render/canvas/photo.h"

#include <gtest/gtest.h>

#include "core/base/text_file.h"

namespace warpwalk {
namespace {

using namespace std::string_literals;

// It is 32 by 16, and its quarters have four greys, from the darkest in reading order.
std::string quarters_with(const std::string& exif) {
  return read_file("tests/data/render/quarters.jpg", 1000, "")
      .insert(2, "\xff\xe1\0"s + static_cast<char>(exif.size() + 8) + "Exif\0\0"s + exif);
}

std::string corners_of(const Image& photo) {
  std::string corners;
  for (const int y : {0, photo.height - 1})
    for (const int x : {0, photo.width - 1})
      corners += static_cast<char>('a' + (photo.pixels.at(y * photo.width + x).r + 40) / 80);
  return corners;
}

TEST(Photo, StandsAsItsCameraWasHeld) {
  // As ImageMagick's -auto-orient gives them.
  constexpr std::array kCorners{"abcd", "badc", "dcba", "cdab", "acbd", "cadb", "dbca", "bdac"};
  for (char way = 1; way <= 8; ++way)
    for (const std::string& exif : {"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + way + "\0\0"s,
                                    "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + way + "\0\0\0"s}) {
      const Image photo = decode_photo(quarters_with(exif), {}, 100);
      EXPECT_EQ(corners_of(photo), kCorners.at(way - 1));
      EXPECT_EQ(photo.width, way <= 4 ? 32 : 16);
    }
}

TEST(Photo, StaysAsStoredWhereTheCamerasNoteIsDamaged) {
  for (const std::string& exif : {""s, "MM\0*\xff\xff\xff\xff"s, "MM\0*\0\0\0\x08\xff\xff\x01\x12"s})
    EXPECT_EQ(corners_of(decode_photo(quarters_with(exif), {}, 100)), "abcd");
}

}  // namespace
}  // namespace warpwalk
