// JPEG pictures as arrays, through libjpeg-turbo.
#include <fmt/core.h>
#include <turbojpeg.h>

#include <memory>

#include "core/base/array_file.h"
#include "core/base/error.h"

namespace warpwalk {

NumberArray parse_jpeg(std::string_view bytes, const std::string& file, const Limits& limits) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  const auto check = [&](int status) {
    if (status != 0)
      throw InputError({file},
                       fmt::format("the JPEG file cannot be read: {}", tjGetErrorStr2(decoder.get())));
  };
  int width = 0, height = 0, sampling = 0, colours = 0;
  check(tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &sampling, &colours));
  if (width <= 0 || height <= 0) throw InputError({file}, "the JPEG file holds no picture");
  const bool is_grey = colours == TJCS_GRAY;
  NumberArray picture{
      Scalar::U8,
      {static_cast<std::uint64_t>(height), static_cast<std::uint64_t>(width), is_grey ? 1U : 3U},
      "",
      true};
  const std::uint64_t size = picture.shape[0] * picture.shape[1] * picture.shape[2];
  check_picture_size(size, file, limits);
  picture.bytes.resize(size);
  check(tjDecompress2(
      decoder.get(), data, bytes.size(), reinterpret_cast<unsigned char*>(picture.bytes.data()), width, 0,
      height, is_grey ? TJPF_GRAY : TJPF_RGB, TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS));
  return picture;
}

}  // namespace warpwalk
