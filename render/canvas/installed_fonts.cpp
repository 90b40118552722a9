// Finds the computer's own fonts, through fontconfig.
#include <fontconfig/fontconfig.h>

#include <array>

#include "render/canvas/fonts.h"

namespace warpwalk {
namespace {

// In the order of Face.
constexpr std::array kFontPatterns{"Inter,sans\\-serif:weight=80", "Inter,sans\\-serif:weight=180",
                                   "JetBrains Mono,monospace:weight=80",
                                   "JetBrains Mono,monospace:weight=200"};

}  // namespace

FontFile match_font(Face face, char32_t letter) {
  FcPattern* wanted = FcNameParse(reinterpret_cast<const FcChar8*>(kFontPatterns[static_cast<int>(face)]));
  FcCharSet* letters = FcCharSetCreate();
  FcCharSetAddChar(letters, letter);
  FcPatternAddCharSet(wanted, FC_CHARSET, letters);
  FcPatternAddBool(wanted, FC_SCALABLE, FcTrue);
  FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  FontFile file;
  FcResult result{};
  if (FcPattern* found = FcFontMatch(nullptr, wanted, &result)) {
    FcChar8* path = nullptr;
    if (FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch)
      file.path = reinterpret_cast<char*>(path);
    FcPatternGetInteger(found, FC_INDEX, 0, &file.index);
    FcPatternDestroy(found);
  }
  FcCharSetDestroy(letters);
  FcPatternDestroy(wanted);
  return file;
}

}  // namespace warpwalk
