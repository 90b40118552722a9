#include "render/canvas/fonts.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <algorithm>
#include <array>
#include <map>

#include "core/base/error.h"
#include "render/canvas/utf8.h"

namespace warpwalk {

struct Fonts::Library {
  static constexpr std::size_t kFaces = 4;
  struct Glyph {
    FT_Face font = nullptr;
    FT_UInt index = 0;
    float advance = 0;
  };

  FT_Library freetype = nullptr;
  std::map<FontFile, FT_Face> opened;
  std::array<FT_Face, kFaces> primary{};
  std::array<std::array<Glyph, 128>, kFaces> ascii{};
  std::map<std::pair<Face, char32_t>, Glyph> others;

  ~Library() { FT_Done_FreeType(freetype); }

  FT_Face open(const FontFile& file) {
    const auto [entry, added] = opened.try_emplace(file, nullptr);
    if (added && FT_New_Face(freetype, file.path.c_str(), file.index, &entry->second) != 0) return nullptr;
    return entry->second;
  }

  const Glyph& glyph(Face face, char32_t letter) {
    const auto slot = static_cast<std::size_t>(face);
    Glyph& known = letter < 128 ? ascii[slot][letter] : others[{face, letter}];
    if (known.font != nullptr) return known;
    letter = std::max(letter, U' ');
    known.font = primary[slot];
    if (FT_Get_Char_Index(known.font, letter) == 0) {
      FT_Face fallback = open(match_font(face, letter));
      if (fallback != nullptr && FT_IS_SCALABLE(fallback)) known.font = fallback;
    }
    known.index = FT_Get_Char_Index(known.font, letter);
    if (FT_Load_Glyph(known.font, known.index, FT_LOAD_NO_SCALE) == 0)
      known.advance = static_cast<float>(known.font->glyph->advance.x) / known.font->units_per_EM;
    return known;
  }
};

Fonts::Fonts() : library_(std::make_unique<Library>()) {
  FT_Init_FreeType(&library_->freetype);
  for (const Face face : {Face::Regular, Face::Bold, Face::Mono, Face::MonoBold}) {
    FT_Face font = library_->open(match_font(face, U'a'));
    if (font == nullptr)
      throw InputError({}, "no font is installed; install `fonts-inter` and `fonts-jetbrains-mono`");
    library_->primary[static_cast<std::size_t>(face)] = font;
  }
}

Fonts::~Fonts() = default;

std::string Fonts::family(Face face) const {
  const char* name = library_->primary[static_cast<std::size_t>(face)]->family_name;
  return name != nullptr ? name : "a font with no name";
}

float Fonts::advance(Face face, char32_t letter) { return library_->glyph(face, letter).advance; }

FontGlyph Fonts::glyph(Face face, char32_t letter) {
  const Library::Glyph& found = library_->glyph(face, letter);
  const auto is_its_font = [&](const auto& entry) { return entry.second == found.font; };
  return {&std::ranges::find_if(library_->opened, is_its_font)->first, found.index};
}

float Fonts::width(Face face, std::string_view text, float size) {
  float total = 0;
  while (!text.empty()) total += advance(face, take_letter(text));
  return total * size;
}

GlyphBitmap Fonts::rasterise(Face face, char32_t letter, float pixels, float shift) {
  const Library::Glyph& glyph = library_->glyph(face, letter);
  FT_Set_Char_Size(glyph.font, 0, static_cast<FT_F26Dot6>(pixels * 64), 72, 72);
  // Light hinting sharpens horizontal strokes and leaves widths alone.
  if (FT_Load_Glyph(glyph.font, glyph.index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0) return {};
  FT_GlyphSlot slot = glyph.font->glyph;
  FT_Outline_Translate(&slot->outline, static_cast<FT_Pos>(shift * 64), 0);
  if (FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT) != 0) return {};
  GlyphBitmap bitmap{slot->bitmap_left, slot->bitmap_top, static_cast<int>(slot->bitmap.width),
                     static_cast<int>(slot->bitmap.rows)};
  for (std::ptrdiff_t row = 0; row < bitmap.height; ++row) {
    const std::uint8_t* start = slot->bitmap.buffer + row * slot->bitmap.pitch;
    bitmap.coverage.insert(bitmap.coverage.end(), start, start + bitmap.width);
  }
  return bitmap;
}

}  // namespace warpwalk
