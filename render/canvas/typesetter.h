// The one place through which interface text passes: the Terms switch, then `backticked` parts in mono.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "render/canvas/fonts.h"

namespace warpwalk {

struct Span {
  std::string text;
  Face face = Face::Regular;
  float scale = 1;  // Code in a sentence is set a little smaller, to look as large.
};
using TextLine = std::vector<Span>;

class Typesetter {
 public:
  using Rewrite = std::function<std::string(std::string_view)>;

  void set_rewrite(Rewrite rewrite);  // The Terms switch. It must give the same text the same answer.
  [[nodiscard]] Fonts& fonts() { return fonts_; }

  // Verbatim text skips the Terms switch. Text in a mono face is code: always verbatim, with its backticks.
  TextLine set(std::string_view text, Face face, bool verbatim);
  float width(const TextLine& line, float size);
  // Breaks at spaces and newlines, and inside a word that is longer than a line.
  std::vector<TextLine> wrap(const TextLine& line, float size, float limit);
  // Cuts the line's end and adds an ellipsis.
  TextLine elide(TextLine line, float size, float limit);

 private:
  std::string_view rewritten(std::string_view text);

  Fonts fonts_;
  Rewrite rewrite_;
  std::unordered_map<std::string, std::string> rewritten_;
};

}  // namespace warpwalk
