#include "render/canvas/encode.h"

#include <fmt/core.h>
#include <png.h>

#include <stdexcept>

#include "core/base/base64.h"
#include "render/canvas/utf8.h"

namespace warpwalk {
namespace {

std::string svg_paint(std::string_view attribute, Color color) {
  std::string paint = fmt::format(R"({}="#{:02x}{:02x}{:02x}")", attribute, color.r, color.g, color.b);
  if (color.a != 255) paint += fmt::format(R"( {}-opacity="{:.2f}")", attribute, color.a / 255.0);
  return paint;
}

std::string svg_place(Rect rect) {
  return fmt::format(R"(x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}")", rect.x, rect.y, rect.w,
                     rect.h);
}

std::string svg_element(const Picture& picture, const Shape& shape) {
  const auto points = [&] {
    std::string list;
    for (std::uint32_t i = shape.first; i < shape.first + shape.count; ++i)
      list += fmt::format("{:.2f},{:.2f} ", picture.points[i].x, picture.points[i].y);
    return list;
  };
  const auto stroke = [&] {
    return fmt::format(R"(fill="none" {} stroke-width="{:.2f}")", svg_paint("stroke", shape.color),
                       shape.thickness);
  };
  switch (shape.kind) {
    case Shape::Kind::Box:
      return fmt::format(R"(<rect {} rx="{:.2f}" {}/>)", svg_place(shape.bounds), shape.radius,
                         svg_paint("fill", shape.color));
    case Shape::Kind::Outline:
      return fmt::format(R"(<rect {} rx="{:.2f}" {}/>)", svg_place(shape.bounds.inset(shape.thickness / 2)),
                         std::max(0.F, shape.radius - shape.thickness / 2), stroke());
    case Shape::Kind::Line:
      return fmt::format(R"(<polyline points="{}" {}/>)", points(), stroke());
    case Shape::Kind::Polygon:
    case Shape::Kind::Ribbon:
      return fmt::format(R"(<polygon points="{}" {}/>)", points(), svg_paint("fill", shape.color));
    case Shape::Kind::Image:
      return fmt::format(R"(<image {} preserveAspectRatio="none" style="image-rendering:{}" )"
                         R"(xlink:href="data:image/png;base64,{}"/>)",
                         svg_place(shape.bounds), picture.images[shape.first].smooth ? "auto" : "pixelated",
                         to_base64(to_png(picture.images[shape.first])));
    case Shape::Kind::Text:
      break;
  }
  const TextRun& run = picture.texts[shape.first];
  // textLength keeps the layout on a computer that lacks the fonts.
  return fmt::format(R"(<text x="{:.2f}" y="{:.2f}" font-size="{:.2f}" textLength="{:.2f}"{}{} {}>{}</text>)",
                     run.pen.x, run.pen.y, run.size, shape.bounds.w,
                     is_mono(run.face) ? R"( font-family="JetBrains Mono, monospace")" : "",
                     is_bold(run.face) ? R"( font-weight="600")" : "", svg_paint("fill", shape.color),
                     xml_text(run.text));
}

}  // namespace

std::string xml_text(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char32_t letter = take_letter(text);
    const bool forbidden = (letter >= 0x7f && letter < 0xa0) || (letter >= 0xd800 && letter < 0xe000) ||
                           letter == 0xfffe || letter == 0xffff;
    if (letter == '<' || letter == '>' || letter == '&' || letter == '"')
      safe += fmt::format("&#{};", static_cast<int>(letter));
    else
      append_letter(safe, forbidden ? U'\ufffd' : std::max(letter, U' '));
  }
  return safe;
}

std::string to_svg(const Picture& picture) {
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" )"
      R"(height="{1}" viewBox="0 0 {0} {1}" font-family="Inter, sans-serif" xml:space="preserve" )"
      R"(style="font-kerning:none;font-variant-ligatures:none" stroke-linejoin="round">)"
      "\n"
      R"(<rect width="{0}" height="{1}" {2}/>)"
      "\n",
      picture.width, picture.height, svg_paint("fill", picture.background));
  for (std::size_t i = 1; i < picture.clips.size(); ++i)
    if (!picture.clips[i].empty())
      svg += fmt::format("<clipPath id=\"c{}\"><rect {}/></clipPath>\n", i, svg_place(picture.clips[i]));
  svg += "<g>\n";
  std::uint32_t clip = 0;
  for (const Shape& shape : picture.shapes) {
    if (shape.clip != clip) {
      clip = shape.clip;
      svg += clip == 0 ? "</g><g>\n" : fmt::format("</g><g clip-path=\"url(#c{})\">\n", clip);
    }
    svg += svg_element(picture, shape) + '\n';
  }
  return svg + "</g></svg>\n";
}

std::string to_png(const Image& image, PngEffort effort) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = image.width;
  header.height = image.height;
  header.format = PNG_FORMAT_RGBA;
  header.flags = effort == PngEffort::Fast ? PNG_IMAGE_FLAG_FAST : 0;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&header, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0)
    throw std::runtime_error(header.message);
  bytes.resize(size);
  return bytes;
}

}  // namespace warpwalk
