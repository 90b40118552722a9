// Inter and JetBrains Mono, found by fontconfig and drawn by FreeType, with the system's fonts for other
// scripts.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace warpwalk {

enum class Face : std::uint8_t { Regular, Bold, Mono, MonoBold };

struct GlyphBitmap {
  int left = 0, top = 0;  // From the pen, with `top` upwards.
  int width = 0, height = 0;
  std::vector<std::uint8_t> coverage;
};

// Widths are in proportion to size, so a layout is the same at every scale. Not for use by two threads.
class Fonts {
 public:
  Fonts();  // Throws InputError if the system has no font at all.
  ~Fonts();

  [[nodiscard]] std::string family(Face face) const;  // Of the font that was found for it.
  float advance(Face face, char32_t letter);          // At size 1.
  float width(Face face, std::string_view text, float size);
  // `shift` is the part of a pixel by which the pen lies to the right.
  GlyphBitmap rasterise(Face face, char32_t letter, float pixels, float shift);

 private:
  struct Library;
  std::unique_ptr<Library> library_;
};

// Removes the first letter from UTF-8 text that is not empty. A broken sequence reads as U+FFFD.
char32_t take_letter(std::string_view& text);
void append_letter(std::string& text, char32_t letter);

}  // namespace warpwalk
