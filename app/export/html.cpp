#include "app/export/html.h"

#include <fmt/core.h>

#include "core/base/base64.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "render/canvas/encode.h"

namespace warpwalk {
namespace {

std::string without_code(std::string html) {
  for (const char* tag : {"<code>", "</code>"}) replace_all(html, tag, "");
  return html;
}

}  // namespace

std::string element(std::string_view tag, std::string_view inside, std::string_view attributes) {
  return fmt::format("<{0}{1}{2}>{3}</{0}>", tag, attributes.empty() ? "" : " ", attributes, inside);
}

std::string ticked_html(std::string_view text) {
  std::string html;
  for (bool in_code = false; !text.empty(); in_code = !in_code) {
    const std::string part = xml_text(before(text, "`"));
    html += in_code ? element("code", part) : part;
    text = after(text, "`");
  }
  return html;
}

std::string picture_html(const Picture& picture, const std::string& description) {
  return fmt::format(R"(<img width="{}" height="{}" alt="{}" src="data:image/svg+xml;base64,{}">)",
                     picture.width, picture.height, without_code(description), to_base64(to_svg(picture)));
}

std::string html_page(const AppState& state, std::string_view language_text, const std::string& title,
                      const std::string& heading, const std::string& body) {
  constexpr std::string_view kPromise =
      "Every picture and number here comes from a run in Warpwalk. Values and counts are exact; cycles and "
      "times are a model.";
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n<style>\n{}</style>\n</head>\n<body class=\"{}\">\n{}\n{}\n</body>\n</html>\n",
      xml_text(language_text), without_code(title),
      read_text_file(os::data_folder() / "assets" / "lessons.css"), state.settings().dark ? "dark" : "light",
      element("header", element("h1", heading) + element("p", kPromise, R"(lang="en")")), body);
}

}  // namespace warpwalk
