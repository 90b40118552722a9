#include "render/canvas/picture.h"

namespace warpwalk {

const Region* Picture::region(const RegionId& id) const {
  const auto found =
      std::find_if(regions.rbegin(), regions.rend(), [&](const Region& r) { return r.id == id; });
  return found == regions.rend() ? nullptr : &*found;
}

std::string Picture::words() const {
  std::string all;
  Point end;
  for (const Shape& shape : shapes) {
    if (shape.kind != Shape::Kind::Text) continue;
    const TextRun& run = texts[shape.first];
    const bool continues = std::abs(run.pen.x - end.x) < 0.1F && run.pen.y == end.y;
    if (!all.empty() && !continues) all += '\n';
    all += run.text;
    end = {shape.bounds.right(), run.pen.y};
  }
  return all;
}

}  // namespace warpwalk
