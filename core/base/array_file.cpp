#include "core/base/array_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/base/error.h"
#include "core/base/phrases.h"
#include "core/base/text_file.h"

namespace warpwalk {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

// The text that follows `'key':` in the header's Python dictionary.
std::string_view header_value(std::string_view header, const std::string& key, const std::string& file) {
  std::size_t at = std::min(header.find("'" + key + "'"), header.find('"' + key + '"'));
  if (at != header.npos) at = header.find_first_not_of(": ", at + key.size() + 2);
  if (at == header.npos) throw InputError({file}, "the NPY header has no " + ticked(key));
  return header.substr(at);
}

Scalar npy_scalar(std::string_view described, bool& big_endian, const std::string& file) {
  if (described[0] != '\'' && described[0] != '"')
    throw InputError({file}, "the array holds records; save its bytes instead, as `array.view('u1')`");
  const std::string_view name = described.substr(1, described.find(described[0], 1) - 1);
  big_endian = name.starts_with('>');
  const std::string_view code = name.substr(name.find_first_of("<>|=") == 0 ? 1 : 0);
  if (code == "b1") return Scalar::U8;
  if (code.size() == 2)
    if (const auto scalar = scalar_named(fmt::format("{}{}", code[0], 8 * (code[1] - '0')))) return *scalar;
  throw InputError(
      {file},
      fmt::format("the array's type is {}; only whole numbers and floats of up to 64 bits can be read",
                  ticked(name)));
}

std::vector<std::uint64_t> npy_shape(std::string_view text, const std::string& file) {
  constexpr std::size_t kMostDimensions = 64;
  const auto damaged = [&] { return InputError({file}, "the NPY header's `shape` is damaged"); };
  if (!text.starts_with('(') || text.find(')') == text.npos) throw damaged();
  text = text.substr(1, text.find(')') - 1);
  std::vector<std::uint64_t> shape;
  for (std::size_t at = 0; (at = text.find_first_not_of(", L", at)) != text.npos;) {
    const auto [end, error] =
        std::from_chars(text.data() + at, text.data() + text.size(), shape.emplace_back());
    if (error != std::errc{} || shape.size() > kMostDimensions) throw damaged();
    at = end - text.data();
  }
  return shape;
}

// Fortran's order, in which the first index varies fastest, to C's.
void reorder_by_rows(NumberArray& array) {
  const std::size_t size = size_of(array.type);
  std::vector<std::uint64_t> extents = array.shape;
  std::erase(extents, 1);
  std::string rows(array.bytes.size(), 0);
  for (std::uint64_t from = 0; from < array.count(); ++from) {
    std::uint64_t to = 0, rest = from;
    for (const std::uint64_t extent : extents) {
      to = to * extent + rest % extent;
      rest /= extent;
    }
    std::copy_n(&array.bytes[from * size], size, &rows[to * size]);
  }
  array.bytes = std::move(rows);
}

}  // namespace

NumberArray parse_npy(std::string bytes, const std::string& file) {
  if (!bytes.starts_with(kNpyMagic)) throw InputError({file}, "this is not an NPY file");
  const auto cut_short = [&] { return InputError({file}, "the NPY file ends inside its header"); };
  if (bytes.size() < 12) throw cut_short();
  if (bytes[6] < 1 || bytes[6] > 3)
    throw InputError({file}, fmt::format("NPY version {} is not supported", bytes[6] & 0xff));
  const std::size_t header_start = bytes[6] == 1 ? 10 : 12;
  std::size_t header_length = 0;
  for (std::size_t at = header_start - 1; at >= 8; --at)
    header_length = header_length << 8 | (bytes[at] & 0xff);
  if (header_length > bytes.size() - header_start) throw cut_short();
  const std::string_view header = std::string_view(bytes).substr(header_start, header_length);

  bool big_endian = false;
  NumberArray array{npy_scalar(header_value(header, "descr", file), big_endian, file),
                    npy_shape(header_value(header, "shape", file), file)};
  const bool by_columns = header_value(header, "fortran_order", file).starts_with("True");
  const std::size_t size = size_of(array.type);
  std::uint64_t wanted = size;
  for (const std::uint64_t extent : array.shape)
    if (__builtin_mul_overflow(wanted, extent, &wanted)) wanted = ~0ULL;
  bytes.erase(0, header_start + header_length);
  if (bytes.size() != wanted)
    throw InputError({file}, fmt::format("the NPY header promises {} bytes of data, but {} follow it",
                                         with_commas(wanted), with_commas(bytes.size())));
  array.bytes = std::move(bytes);
  for (std::size_t at = 0; big_endian && at < wanted; at += size)
    std::reverse(&array.bytes[at], &array.bytes[at] + size);
  if (by_columns) reorder_by_rows(array);
  return array;
}

NumberArray read_array_file(const std::string& file, const Limits& limits) {
  std::string bytes = read_file(file, limits.memory_bytes, "--max-memory");
  if (bytes.starts_with("\x89PNG")) return parse_png(bytes, file, limits);
  if (bytes.starts_with(kNpyMagic)) return parse_npy(std::move(bytes), file);
  if (bytes.starts_with("PK\3\4"))
    throw InputError(
        {file},
        "this is a zip archive, as from `numpy.savez` or a spreadsheet; use `numpy.save`, or save it as CSV");
  if (bytes.starts_with("\xff\xd8")) return parse_jpeg(bytes, file, limits);
  if (const std::string ending = ending_of(file); ending == ".csv" || ending == ".tsv")
    return parse_csv(bytes, file);
  throw InputError({file}, "this is no NPY, PNG or JPEG file, and its name does not end in .csv or .tsv");
}

void check_picture_size(std::uint64_t bytes, const std::string& file, const Limits& limits) {
  if (bytes > limits.memory_bytes)
    throw InputError({file},
                     fmt::format("the picture takes {}, more than the limit of {}; --max-memory raises it",
                                 format_bytes(bytes), format_bytes(limits.memory_bytes)));
}

std::string npy_header(Scalar type, const std::vector<std::uint64_t>& shape) {
  constexpr std::size_t kAlignment = 64, kPrefix = 10;
  std::string extents;
  for (const std::uint64_t extent : shape)
    extents += fmt::format("{}{}", extents.empty() ? "" : ", ", extent);
  std::string header = fmt::format(
      "{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}{}), }}", size_of(type) == 1 ? '|' : '<',
      type == Scalar::BF16 ? 'u' : name_of(type)[0], size_of(type), extents, shape.size() == 1 ? "," : "");
  header.append(kAlignment - 1 - (kPrefix + header.size()) % kAlignment, ' ').push_back('\n');
  return std::string(kNpyMagic) + '\1' + '\0' + static_cast<char>(header.size() & 0xff) +
         static_cast<char>(header.size() >> 8) + header;
}

}  // namespace warpwalk
