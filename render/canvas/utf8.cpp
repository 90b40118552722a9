#include "render/canvas/utf8.h"

#include <utf8cpp/utf8.h>

#include <iterator>

namespace warpwalk {

char32_t take_letter(std::string_view& text) {
  const char* end = text.data();
  char32_t letter = 0xfffd;
  try {
    letter = utf8::next(end, text.data() + text.size());
  } catch (const utf8::exception&) {
    end = text.data() + 1;
  }
  text.remove_prefix(end - text.data());
  return letter;
}

void append_letter(std::string& text, char32_t letter) {
  utf8::unchecked::append(letter, std::back_inserter(text));
}

}  // namespace warpwalk
