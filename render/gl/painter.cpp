#include "render/gl/painter.h"

#include <fmt/core.h>

#include <array>
#include <deque>
#include <span>

#include "core/base/error.h"
#include "render/canvas/utf8.h"
#include "render/gl/atlas.h"
#include "render/gl/opengl.h"
#include "render/ui/imgui_versions.h"

namespace warpwalk {
namespace {

constexpr float kTexel = 1.F / Atlas::kSide;

ImU32 packed(Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }

GLuint make_texture(int width, int height, const void* pixels) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return texture;
}

void smooth_bound_texture() {
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
}

// Whole pixels keep edges sharp. Small boxes keep their size, so that a row of them looks even.
Rect snapped(Rect rect) {
  const auto length = [](float start, float size) {
    return std::max(1.F, size < 16 ? std::rint(size) : std::rint(start + size) - std::rint(start));
  };
  return {std::rint(rect.x), std::rint(rect.y), length(rect.x, rect.w), length(rect.y, rect.h)};
}

// Along one axis: a stretch of the screen, and the stretch of the atlas that fills it.
struct Slice {
  float start, length, source_start, source_length;
};

// Two corners, and between them one texel stretched. A sprite of the right size stays in one piece.
std::array<Slice, 3> slices_of(Slice whole, float corner) {
  if (whole.length == whole.source_length) return {whole};
  const auto [start, length, source, source_length] = whole;
  return {{{start, corner, source, corner},
           {start + corner, length - 2 * corner, source + corner + 0.5F, 0},
           {start + length - corner, corner, source + corner + 1, corner}}};
}

}  // namespace

class Painter::Backend {
 public:
  explicit Backend(Fonts& fonts) : fonts_(fonts), atlas_(fonts), context_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(context_);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetStyle().AntiAliasedLinesUseTex = false;
    ImGui_ImplOpenGL3_Init(kShaderVersion);
    texture_ = make_texture(Atlas::kSide, Atlas::kSide, nullptr);
  }

  ~Backend() {
    ImGui::SetCurrentContext(context_);
    glDeleteTextures(1, &texture_);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context_);
  }

  void paint(const Picture& picture) {
    ImGui::SetCurrentContext(context_);
    std::vector<GLuint> images;
    images.reserve(picture.images.size());
    for (const Image& image : picture.images) {
      images.push_back(make_texture(image.width, image.height, image.pixels.data()));
      if (image.smooth) smooth_bound_texture();
    }
    tessellate(picture, images);
    if (atlas_.overflowed()) {
      atlas_.clear();
      tessellate(picture, images);
    }
    if (const Atlas::Rows rows = atlas_.take_changes(); rows.count > 0) {
      // WebGL has no swizzle that would make white of a single channel.
      std::vector<ImU32> white(static_cast<std::size_t>(rows.count) * Atlas::kSide);
      for (std::size_t i = 0; i < white.size(); ++i) white[i] = IM_COL32(255, 255, 255, rows.coverage[i]);
      glBindTexture(GL_TEXTURE_2D, texture_);
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows.first, Atlas::kSide, rows.count, GL_RGBA, GL_UNSIGNED_BYTE,
                      white.data());
    }
    const Color ground = picture.background;
    glClearColor(ground.r / 255.F, ground.g / 255.F, ground.b / 255.F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glDeleteTextures(static_cast<GLsizei>(images.size()), images.data());
  }

 private:
  using Fill = std::pair<Rect, Color>;

  void tessellate(const Picture& picture, const std::vector<GLuint>& images) {
    ImGui::GetIO().DisplaySize = {picture.width, picture.height};
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    list_ = ImGui::GetBackgroundDrawList();
    fills_.clear();
    // Newer back ends bind a sampler that would blur images, where our textures ask for sharp cells.
    list_->AddCallback([](const ImDrawList*, const ImDrawCmd*) { glBindSampler(0, 0); }, nullptr);
    push_texture(*list_, texture_);
    std::uint32_t clip = 0;
    list_->PushClipRectFullScreen();
    for (const Shape& shape : picture.shapes) {
      if (shape.clip != clip) {
        clip = shape.clip;
        const Rect area = snapped(picture.clips[clip]);
        list_->PopClipRect();
        list_->PushClipRect({area.x, area.y}, {area.right(), area.bottom()});
      }
      switch (shape.kind) {
        case Shape::Kind::Box:
        case Shape::Kind::Outline:
          add_box(shape);
          break;
        case Shape::Kind::Line:
        case Shape::Kind::Polygon:
          add_path(picture, shape);
          break;
        case Shape::Kind::Ribbon:
          add_ribbon(std::span(picture.points).subspan(shape.first, shape.count), packed(shape.color));
          break;
        case Shape::Kind::Text:
          add_text(picture.texts[shape.first], packed(shape.color));
          break;
        case Shape::Kind::Image: {
          const Rect area = snapped(shape.bounds);
          list_->AddImage(texture_id(images[shape.first]), {area.x, area.y}, {area.right(), area.bottom()},
                          {0, 0}, {1, 1}, packed(shape.color));
        }
      }
    }
    list_->PopClipRect();
    pop_texture(*list_);
    ImGui::Render();
  }

  // Clearing a rectangle needs no texture and no blending, so software OpenGL does it several times as fast.
  void add_fill(Rect area, Color color) {
    const ImVec2 low = list_->GetClipRectMin(), high = list_->GetClipRectMax();
    area = area.within({low.x, low.y, high.x - low.x, high.y - low.y});
    if (area.empty()) return;
    area.y = ImGui::GetIO().DisplaySize.y - area.bottom();
    list_->AddCallback(
        [](const ImDrawList*, const ImDrawCmd* command) {
          const auto& [place, paint] = *static_cast<const Fill*>(command->UserCallbackData);
          glScissor(static_cast<GLint>(place.x), static_cast<GLint>(place.y), static_cast<GLint>(place.w),
                    static_cast<GLint>(place.h));
          glClearColor(paint.r / 255.F, paint.g / 255.F, paint.b / 255.F, 1);
          glClear(GL_COLOR_BUFFER_BIT);
        },
        &fills_.emplace_back(area, color));
  }

  void add_quad(Rect area, Rect source, ImU32 color) {
    if (area.empty()) return;
    list_->PrimReserve(6, 4);
    list_->PrimRectUV({area.x, area.y}, {area.right(), area.bottom()}, {source.x * kTexel, source.y * kTexel},
                      {source.right() * kTexel, source.bottom() * kTexel}, color);
  }

  static Rect source_of(const Sprite& sprite) {
    return {static_cast<float>(sprite.x), static_cast<float>(sprite.y), static_cast<float>(sprite.width),
            static_cast<float>(sprite.height)};
  }

  // A small box is one sprite, and a large one is a sprite's corners with its middle stretched. Both take
  // far fewer triangles than ImGui's rounded rectangle, which is what software OpenGL pays for.
  void add_box(const Shape& shape) {
    constexpr float kLargestSprite = 40;
    constexpr float kLargestCorner = 120;
    constexpr float kLeastFill = 20'000;  // Pixels.
    const Rect area = snapped(shape.bounds);
    const ImU32 color = packed(shape.color);
    const bool filled = shape.kind == Shape::Kind::Box;
    if (filled && shape.radius < 0.75F && area.w * area.h <= kLeastFill)
      return add_quad(area, {Atlas::kSolid, Atlas::kSolid, 0, 0}, color);
    const float radius = std::min(shape.radius, kLargestCorner);
    const float thickness = filled ? 0 : std::clamp(shape.thickness, 0.5F, kLargestCorner);
    const float corner = std::ceil(std::max({radius, thickness, 1.F}));
    const auto kept = [&](float length) {
      return length <= kLargestSprite ? length : std::min(length, 2 * corner + 1);
    };
    const Rect source = source_of(atlas_.rounded_box(static_cast<int>(kept(area.w)),
                                                     static_cast<int>(kept(area.h)), radius, thickness));
    if (source.empty()) return;
    for (const Slice& row : slices_of({area.y, area.h, source.y, source.h}, corner)) {
      for (const Slice& column : slices_of({area.x, area.w, source.x, source.w}, corner)) {
        const Rect part{column.start, row.start, column.length, row.length};
        const bool middle = row.source_length + column.source_length == 0;
        if (middle && filled && shape.color.a == 255 && part.w * part.h > kLeastFill)
          add_fill(part, shape.color);
        else if (filled || !middle)
          add_quad(part, {column.source_start, row.source_start, column.source_length, row.source_length},
                   color);
      }
    }
  }

  void add_path(const Picture& picture, const Shape& shape) {
    const int first_vertex = list_->VtxBuffer.Size;
    for (std::uint32_t i = shape.first; i < shape.first + shape.count; ++i)
      list_->PathLineTo({picture.points[i].x, picture.points[i].y});
    if (shape.kind == Shape::Kind::Polygon)
      list_->PathFillConvex(packed(shape.color));
    else
      stroke_path(*list_, packed(shape.color), shape.thickness);
    // ImGui aims at the solid texel of its own atlas; ours is elsewhere.
    for (int i = first_vertex; i < list_->VtxBuffer.Size; ++i)
      list_->VtxBuffer[i].uv = {Atlas::kSolid * kTexel, Atlas::kSolid * kTexel};
  }

  // Quads with hard edges, since soft ones would show as seams where they meet.
  void add_ribbon(std::span<const Point> points, ImU32 color) {
    const ImVec2 solid{Atlas::kSolid * kTexel, Atlas::kSolid * kTexel};
    const auto at = [&](std::size_t i) { return ImVec2{points[i].x, points[i].y}; };
    for (std::size_t i = 0, back = points.size() - 1; i + 1 < points.size() / 2; ++i, --back) {
      list_->PrimReserve(6, 4);
      list_->PrimQuadUV(at(i), at(i + 1), at(back - 1), at(back), solid, solid, solid, solid, color);
    }
  }

  void add_text(const TextRun& run, ImU32 color) {
    constexpr float kLargestGlyph = 400;
    constexpr float kLargestShifted = 28;  // Larger letters look even on whole pixels.
    if (run.size < 2 || run.size > kLargestGlyph) return;
    float pen = run.pen.x;
    const float baseline = std::rint(run.pen.y);
    for (std::string_view rest = run.text; !rest.empty();) {
      const char32_t letter = take_letter(rest);
      const float whole = std::floor(pen);
      const int shift = run.size < kLargestShifted ? static_cast<int>((pen - whole) * Atlas::kShifts) : 0;
      const Sprite sprite = atlas_.glyph(run.face, letter, run.size, shift);
      const Rect source = source_of(sprite);
      add_quad({whole + static_cast<float>(sprite.left), baseline - static_cast<float>(sprite.top), source.w,
                source.h},
               source, color);
      pen += fonts_.advance(run.face, letter) * run.size;
    }
  }

  Fonts& fonts_;
  Atlas atlas_;
  ImGuiContext* context_;
  ImDrawList* list_ = nullptr;
  std::deque<Fill> fills_;
  GLuint texture_ = 0;
};

Painter::Painter(Fonts& fonts, GlLoader loader) {
  if (!load_opengl(loader)) throw InputError({}, "the graphics driver lacks OpenGL 3.3");
  backend_ = std::make_unique<Backend>(fonts);
}

Painter::~Painter() = default;

void Painter::paint(const Picture& picture) { backend_->paint(picture); }

std::string Painter::driver() const {
  const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
  return fmt::format("{}, OpenGL {}, Dear ImGui {}", text(GL_RENDERER), text(GL_VERSION),
                     ImGui::GetVersion());
}

Image Painter::capture(const Picture& picture) {
  Image image{static_cast<int>(picture.width), static_cast<int>(picture.height)};
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (std::max(image.width, image.height) > largest)
    throw InputError({},
                     fmt::format("the graphics driver makes pictures of up to {} pixels a side", largest));
  const GLuint target = make_texture(image.width, image.height, nullptr);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
  paint(picture);
  const std::ptrdiff_t stride = image.width;
  image.pixels.resize(stride * image.height);
  glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteTextures(1, &target);
  const auto row = [&](int y) { return image.pixels.begin() + y * stride; };
  for (int y = 0; y < image.height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(image.height - 1 - y));
  for (Color& pixel : image.pixels) pixel.a = 255;
  return image;
}

}  // namespace warpwalk
