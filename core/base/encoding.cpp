#include "core/base/encoding.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

void append_utf8(std::string& text, char32_t point) {
  if (point > 0x10ffff || (point >= 0xd800 && point < 0xe000)) point = 0xfffd;
  if (point < 0x80) return text.push_back(static_cast<char>(point));
  const int more = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xff80 >> more | point >> 6 * more));
  for (int i = more - 1; i >= 0; --i) text.push_back(static_cast<char>(0x80 | (point >> 6 * i & 0x3f)));
}

// 0 where the bytes do not start with a valid sequence of several.
std::size_t sequence_length(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const std::size_t length = lead >= 0xf5 ? 0 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc2 ? 2 : 0;
  if (length == 0 || bytes.size() < length) return 0;
  char32_t point = lead & 0x7f >> length;
  for (std::size_t i = 1; i < length; ++i) {
    if (!is_continuation_byte(bytes[i])) return 0;
    point = point << 6 | (bytes[i] & 0x3f);
  }
  const bool overlong = (length == 3 && point < 0x800) || (length == 4 && point < 0x10000);
  return overlong || point > 0x10ffff || (point >= 0xd800 && point < 0xe000) ? 0 : length;
}

// UTF-8, where any byte that is not valid there is taken for Windows-1252.
std::string from_narrow(std::string_view bytes) {
  static constexpr std::u16string_view kWindows1252 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    const std::size_t plain = std::ranges::find_if_not(bytes, is_ascii) - bytes.begin();
    const std::size_t length = plain > 0 ? plain : sequence_length(bytes);
    if (length == 0) append_utf8(text, lead < 0xa0 ? kWindows1252[lead - 0x80] : lead);
    text.append(bytes.substr(0, length));
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

std::string from_wide(std::string_view bytes, std::size_t width, bool big_endian, const std::string& file) {
  if (bytes.size() % width != 0)
    throw InputError({file}, fmt::format("this UTF-{} file ends in the middle of a character", 8 * width));
  const auto unit = [&](std::size_t at) {
    char32_t value = 0;
    for (std::size_t i = 0; i < width; ++i)
      value = value << 8 | static_cast<unsigned char>(bytes[at + (big_endian ? i : width - 1 - i)]);
    return value;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    char32_t point = unit(at);
    const bool is_surrogate_pair =
        point >> 10 == 0x36 && at + width < bytes.size() && unit(at + width) >> 10 == 0x37;
    if (is_surrogate_pair) {
      at += width;
      point = 0x10000 + ((point & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    append_utf8(text, point);
  }
  return text;
}

std::string to_utf8(std::string_view bytes, const std::string& file) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return from_wide(bytes, 4, false, file);
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return from_wide(bytes, 4, true, file);
  if (bytes.starts_with("\xff\xfe")) return from_wide(bytes, 2, false, file);
  if (bytes.starts_with("\xfe\xff")) return from_wide(bytes, 2, true, file);
  // UTF-16 with no mark shows itself by the zero halves of its first ASCII characters.
  if (bytes.size() >= 4 && bytes.size() % 2 == 0 && (bytes[0] == 0) != (bytes[1] == 0) &&
      (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0))
    return from_wide(bytes, 2, bytes[0] == 0, file);
  return from_narrow(bytes);
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& file) {
  std::string text = to_utf8(bytes, file);
  std::size_t from = 0, to = 0;
  while (text.compare(from, 3, "\xef\xbb\xbf") == 0) from += 3;
  // A final Ctrl-Z is the end-of-file mark of DOS; a final zero ends a C string, as NVRTC writes its PTX.
  while (text.size() > from && (text.back() == '\x1a' || text.back() == 0)) text.pop_back();
  for (; from < text.size(); ++from) {
    if (text[from] == 0)
      throw InputError({file, 1 + static_cast<int>(std::count(text.data(), text.data() + to, '\n'))},
                       "this is not a text file: it holds a zero byte");
    if (text[from] == '\r' && text[from + 1] == '\n') continue;
    text[to++] = text[from] == '\r' ? '\n' : text[from];
  }
  text.resize(to);
  return text;
}

}  // namespace warpwalk
