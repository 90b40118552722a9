// Inter and JetBrains Mono through fontconfig and FreeType, with the system's fonts for other scripts.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace warpwalk {

enum class Face : std::uint8_t { Regular, Bold, Mono, MonoBold };
constexpr bool is_mono(Face face) { return face == Face::Mono || face == Face::MonoBold; }
constexpr bool is_bold(Face face) { return face == Face::Bold || face == Face::MonoBold; }

struct GlyphBitmap {
  int left = 0, top = 0;  // From the pen, with `top` upwards.
  int width = 0, height = 0;
  std::vector<std::uint8_t> coverage;
};

struct FontFile {
  std::string path;
  int index = 0;
  auto operator<=>(const FontFile&) const = default;
};

struct FontGlyph {
  const FontFile* file = nullptr;
  unsigned index = 0;
};

// Widths are in proportion to size, so a layout is the same at every scale. Not for use by two threads.
FontFile match_font(Face face, char32_t letter);  // The nearest font among those that have `letter`.

class Fonts {
 public:
  Fonts();  // Throws InputError if the system has no font at all.
  ~Fonts();

  [[nodiscard]] std::string family(Face face) const;  // Of the font that was found for it.
  float advance(Face face, char32_t letter);          // At size 1.
  FontGlyph glyph(Face face, char32_t letter);
  float width(Face face, std::string_view text, float size);
  // `shift` is the part of a pixel by which the pen lies to the right.
  GlyphBitmap rasterise(Face face, char32_t letter, float pixels, float shift);

 private:
  struct Library;
  std::unique_ptr<Library> library_;
};

}  // namespace warpwalk
