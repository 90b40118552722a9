// PNG pictures as arrays, through libpng.
#include <fmt/core.h>
#include <png.h>

#include <array>
#include <cstring>

#include "core/base/array_file.h"
#include "core/base/error.h"

namespace warpwalk {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : rest_(bytes) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, on_read);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // libpng leaves by longjmp on an error, so `calls` must own nothing that needs destroying.
  template <class Calls>
  void guarded(const std::string& file, Calls calls) {
    if (setjmp(png_jmpbuf(png_)) != 0)
      throw InputError({file}, fmt::format("the PNG file is damaged: {}", problem_.data()));
    calls(png_, info_);
  }

 private:
  static void on_error(png_structp png, png_const_charp message) {
    auto& problem = static_cast<PngReader*>(png_get_error_ptr(png))->problem_;
    std::strncpy(problem.data(), message, problem.size() - 1);
    png_longjmp(png, 1);
  }
  static void on_read(png_structp png, png_bytep into, std::size_t size) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, "it ends too soon");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(into), size));
  }

  std::string_view rest_;
  std::array<char, 200> problem_{};
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

NumberArray parse_png(std::string_view bytes, const std::string& file, const Limits& limits) {
  PngReader reader(bytes);
  NumberArray picture{Scalar::U8, {0, 0, 0}, "", true};
  int passes = 1;
  reader.guarded(file, [&](png_structp png, png_infop info) {
    png_read_info(png, info);
    png_set_expand(png);
    png_set_swap(png);
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    picture.type = png_get_bit_depth(png, info) == 16 ? Scalar::U16 : Scalar::U8;
    picture.shape = {png_get_image_height(png, info), png_get_image_width(png, info),
                     png_get_channels(png, info)};
  });
  const std::uint64_t rows = picture.shape[0];
  const std::uint64_t row_bytes = picture.shape[1] * picture.shape[2] * size_of(picture.type);
  check_picture_size(rows * row_bytes, file, limits);
  reader.guarded(file, [&](png_structp png, png_infop) {
    for (int pass = 0; pass < passes; ++pass)
      for (std::uint64_t row = 0; row < rows; ++row) {
        // Growing row by row, a file that lies about its size costs only what it holds.
        if (pass == 0) picture.bytes.resize((row + 1) * row_bytes);
        png_read_row(png, reinterpret_cast<png_bytep>(&picture.bytes[row * row_bytes]), nullptr);
      }
  });
  return picture;
}

}  // namespace warpwalk
