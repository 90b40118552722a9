// A lecturer's pictures, decoded once.
#pragma once

#include <map>
#include <memory>

#include "render/canvas/photo.h"

namespace warpwalk {

// One that cannot be read has no pixels.
class Photos {
 public:
  const Image& of(const std::shared_ptr<const std::string>& bytes, int most_side = kMostPhotoSide);
  const Image& in_file(const std::string& file);

 private:
  std::map<std::pair<std::shared_ptr<const std::string>, int>, Image> decoded_;
  std::map<std::string, Image> read_;  // By file and time of change.
};

Image read_photo(const std::string& file);  // Throws InputError.

}  // namespace warpwalk
