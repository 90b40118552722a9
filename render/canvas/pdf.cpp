#include "render/canvas/pdf.h"

#include <cairo-ft.h>
#include <cairo-pdf.h>

#include <map>
#include <numbers>
#include <stdexcept>

#include "render/canvas/utf8.h"

namespace warpwalk {
namespace {

template <auto Destroy, class T>
auto owned(T* object) {
  return std::shared_ptr<T>(object, Destroy);
}

class PdfPen {
 public:
  PdfPen(cairo_surface_t* surface, Fonts& fonts)
      : owner_(owned<cairo_destroy>(cairo_create(surface))), fonts_(fonts) {}

  void draw_page(const Picture& picture) {
    use(picture.background);
    cairo_paint(cairo_);
    for (const Shape& shape : picture.shapes) {
      cairo_save(cairo_);
      if (shape.clip != 0) {
        trace_box(picture.clips[shape.clip], 0);
        cairo_clip(cairo_);
      }
      use(shape.color);
      draw_shape(picture, shape);
      cairo_restore(cairo_);
    }
    cairo_show_page(cairo_);
  }

 private:
  void use(Color color) {
    cairo_set_source_rgba(cairo_, color.r / 255., color.g / 255., color.b / 255., color.a / 255.);
  }

  void trace_box(Rect box, float radius) {
    constexpr double kQuarter = std::numbers::pi / 2;
    if (radius <= 0) return cairo_rectangle(cairo_, box.x, box.y, box.w, box.h);
    const Rect centres = box.inset(radius);
    double angle = 0;
    for (const Point centre : {centres.at(1, 1), centres.at(0, 1), centres.at(0, 0), centres.at(1, 0)}) {
      cairo_arc(cairo_, centre.x, centre.y, radius, angle, angle + kQuarter);
      angle += kQuarter;
    }
    cairo_close_path(cairo_);
  }

  void draw_shape(const Picture& picture, const Shape& shape) {
    using enum Shape::Kind;
    if (shape.kind == Text) return draw_text(picture.texts[shape.first]);
    if (shape.kind == Image) return draw_image(picture.images[shape.first], shape.bounds);
    if (shape.kind == Box || shape.kind == Outline)
      trace_box(shape.bounds.inset(shape.thickness / 2), shape.radius - shape.thickness / 2);
    for (const Point point : std::span(picture.points).subspan(shape.first, shape.count))
      cairo_line_to(cairo_, point.x, point.y);
    cairo_set_line_width(cairo_, shape.thickness);
    cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
    shape.kind == Outline || shape.kind == Line ? cairo_stroke(cairo_) : cairo_fill(cairo_);
  }

  void draw_image(const Image& image, Rect place) {
    const auto surface = owned<cairo_surface_destroy>(
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image.width, image.height));
    auto* word = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
    for (const auto [r, g, b, a] : image.pixels)
      *word++ = std::uint32_t{a} << 24 | r * a / 255 << 16 | g * a / 255 << 8 | b * a / 255;
    cairo_surface_mark_dirty(surface.get());
    cairo_translate(cairo_, place.x, place.y);
    cairo_scale(cairo_, place.w / static_cast<float>(image.width),
                place.h / static_cast<float>(image.height));
    cairo_set_source_surface(cairo_, surface.get(), 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo_),
                             image.smooth ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_paint(cairo_);
  }

  cairo_font_face_t* face_of(const FontFile& file) {
    std::shared_ptr<cairo_font_face_t>& face = faces_[&file];
    if (face) return face.get();
    const auto pattern = owned<FcPatternDestroy>(FcPatternBuild(
        nullptr, FC_FILE, FcTypeString, file.path.c_str(), FC_INDEX, FcTypeInteger, file.index, nullptr));
    face = owned<cairo_font_face_destroy>(cairo_ft_font_face_create_for_pattern(pattern.get()));
    return face.get();
  }

  // Each glyph goes with its own letter, so that the text can be searched and copied.
  void draw_text(const TextRun& run) {
    cairo_set_font_size(cairo_, run.size);
    double x = run.pen.x;
    for (std::string_view rest = run.text; !rest.empty();) {
      const char32_t letter = std::max(take_letter(rest), U' ');
      const FontGlyph found = fonts_.glyph(run.face, letter);
      std::string text;
      append_letter(text, letter);
      const cairo_glyph_t glyph{found.index, x, run.pen.y};
      const cairo_text_cluster_t cluster{static_cast<int>(text.size()), 1};
      cairo_set_font_face(cairo_, face_of(*found.file));
      cairo_show_text_glyphs(cairo_, text.data(), cluster.num_bytes, &glyph, 1, &cluster, 1, {});
      x += fonts_.advance(run.face, letter) * run.size;
    }
  }

  std::shared_ptr<cairo_t> owner_;
  cairo_t* cairo_ = owner_.get();
  Fonts& fonts_;
  std::map<const FontFile*, std::shared_ptr<cairo_font_face_t>> faces_;
};

}  // namespace

std::string to_pdf(std::span<const Picture> pages, const std::string& title, Fonts& fonts) {
  std::string bytes;
  const auto append = [](void* to, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(data), size);
    return CAIRO_STATUS_SUCCESS;
  };
  const auto surface =
      owned<cairo_surface_destroy>(cairo_pdf_surface_create_for_stream(append, &bytes, 1, 1));
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, title.c_str());
  for (PdfPen pen(surface.get(), fonts); const Picture& page : pages) {
    cairo_pdf_surface_set_size(surface.get(), page.width, page.height);
    pen.draw_page(page);
  }
  cairo_surface_finish(surface.get());
  if (const cairo_status_t status = cairo_surface_status(surface.get()); status != CAIRO_STATUS_SUCCESS)
    throw std::runtime_error(cairo_status_to_string(status));
  return bytes;
}

}  // namespace warpwalk
