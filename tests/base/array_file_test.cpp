#include "core/base/array_file.h"

#include <gtest/gtest.h>

#include "core/base/text_file.h"
#include "tests/support/refusal.h"

namespace warpwalk {
namespace {

const std::string kArrays = "tests/data/arrays/";

std::vector<double> numbers_in(const NumberArray& array) {
  std::vector<double> numbers;
  for (std::uint64_t i = 0; i < array.count(); ++i)
    numbers.push_back(read_number(array.type, array.data() + i * size_of(array.type)));
  return numbers;
}

TEST(ArrayFile, ReadsWhatNumPyAndPngWritersSave) {
  const struct {
    const char* file;
    std::vector<std::uint64_t> shape;
    std::vector<double> numbers;
  } cases[] = {{"matrix.npy", {2, 3}, {0, 1, 2, 3, 4, 5}},
               {"fortran_big_endian.npy", {2, 3}, {0, 1, 2, 3, 4, 5}},
               {"palette.png", {2, 2, 3}, {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255}},
               {"grey.jpg", {1, 2, 1}, {200, 200}},
               {"matrix.csv", {2, 3}, {0, 1, 2, 3, 4, 5}},
               {"grey16.png", {1, 2, 1}, {0x0102, 0xfffe}}};
  for (const auto& each : cases) {
    const NumberArray array = read_array_file(kArrays + each.file);
    EXPECT_EQ(array.shape, each.shape) << each.file;
    EXPECT_EQ(numbers_in(array), each.numbers) << each.file;
  }
}

TEST(ArrayFile, ReadsTablesAsSpreadsheetsSaveThem) {
  for (const char* text :
       {"1,-2.5\n3,4e2", "\xef\xbb\xbf\"Run 1, as saved\"\r\n\r\nx;y;\r\n1;-2.5;\r\n\"3\"; 400;\r\n;;\r\n",
        "\"first\nrow\"\tsecond\n1\t-2.5\n3\t400\n"}) {
    const NumberArray array = parse_csv(text, "f");
    EXPECT_EQ(array.shape, (std::vector<std::uint64_t>{2, 2})) << text;
    EXPECT_EQ(numbers_in(array), (std::vector<double>{1, -2.5, 3, 400})) << text;
  }
  EXPECT_EQ(format_number(Scalar::U64, parse_csv("9007199254740993", "f").data()), "9007199254740993");
  const std::pair<const char*, const char*> refused[] = {{"1,2\n3\n", "f:2: this row has 1 number"},
                                                         {"1;2,5\n", "with a point"},
                                                         {"1,,2", "column 2 is empty"},
                                                         {"a,1\n", "`a`"},
                                                         {"1,\"2", "ends inside quotes"},
                                                         {"x,y\n", "no numbers"}};
  for (const auto& [text, cause] : refused)
    EXPECT_TRUE(test::refuses([table = text] { parse_csv(table, "f"); }, cause));
}

TEST(ArrayFile, WritesTheBytesThatNumPyWrites) {
  const std::string saved = read_file(kArrays + "matrix.npy", 1000, "");
  EXPECT_EQ(npy_header(Scalar::F32, {2, 3}) + parse_npy(saved, "f").bytes, saved);
}

TEST(ArrayFile, RefusesWhatItCannotRead) {
  EXPECT_TRUE(test::refuses([] { read_array_file(kArrays + "complex.npy"); }, "`<c8`"));
  EXPECT_TRUE(test::refuses([] { read_array_file(kArrays + "claims_too_much.png"); }, "--max-memory"));
  EXPECT_TRUE(test::refuses([] { read_array_file("LICENSE"); }, "no NPY, PNG or JPEG file"));
  EXPECT_TRUE(
      test::refuses([] { parse_npy(npy_header(Scalar::U8, {1ULL << 32, 1ULL << 32}), "f"); }, "promises"));
}

TEST(ArrayFile, RefusesAFileCutShortAnywhere) {
  const std::string npy = read_file(kArrays + "matrix.npy", 1000, ""),
                    png = read_file(kArrays + "palette.png", 1000, "");
  for (std::size_t size = 0; size < npy.size(); ++size)
    EXPECT_THROW(parse_npy(npy.substr(0, size), "f"), InputError);
  const std::size_t pixels_end = png.find("IEND") - 8;
  for (std::size_t size = 0; size < pixels_end; ++size)
    EXPECT_THROW(parse_png(png.substr(0, size), "f"), InputError);
  const std::string jpeg = read_file(kArrays + "grey.jpg", 1000, "");
  for (std::size_t size = 0; size < jpeg.size() - 2; ++size)
    EXPECT_THROW(parse_jpeg(jpeg.substr(0, size), "f"), InputError);
}

}  // namespace
}  // namespace warpwalk
