#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <functional>

#include "core/base/suggest.h"
#include "core/base/text_file.h"
#include "core/base/yaml.h"
#include "tests/support/refusal.h"

namespace warpwalk {
namespace {

using namespace std::string_literals;
using test::refuses;

TEST(TextFile, ReadsEveryWayOfSavingAlike) {
  for (const std::string& saved :
       {"é\n€😀\n"s, "\xef\xbb\xbfé\r\n€😀\r\n"s, "é\r€😀\r\x1a"s, "\xe9\n\x80😀\n"s, "é\n€😀\n\0"s,
        "\xff\xfe\xe9\0\n\0\xac\x20\x3d\xd8\0\xde\n\0"s, "\xfe\xff\0\xe9\0\n\x20\xac\xd8\x3d\xde\0\0\n"s,
        "\xe9\0\n\0\xac\x20\x3d\xd8\0\xde\n\0"s,
        "\xff\xfe\0\0\xe9\0\0\0\n\0\0\0\xac\x20\0\0\0\xf6\1\0\n\0\0\0"s})
    EXPECT_EQ(decode_text(saved, "f"), "é\n€😀\n");
}

TEST(TextFile, NamesWhyAFileCannotBeRead) {
  EXPECT_TRUE(refuses([] { decode_text("ab\nc\0d"s, "f"); }, "f:2: this is not a text file"));
  EXPECT_TRUE(refuses([] { decode_text("\xff\xfex", "f"); }, "middle of a character"));
  EXPECT_TRUE(refuses([] { read_text_file("LICENCE"); }, "no such file; did you mean `LICENSE`?"));
  EXPECT_TRUE(refuses([] { read_text_file("tests"); }, "a folder"));
  EXPECT_TRUE(refuses([] { read_text_file("LICENSE", {.file_bytes = 10}); }, "--max-file-bytes"));
  EXPECT_TRUE(refuses([] { read_text_file("/dev/zero", {.file_bytes = 10}); }, "--max-file-bytes"));
}

TEST(TextFile, FindsAPathWrittenOnWindows) {
  EXPECT_EQ(path_from("tests/a.yaml", "Data\\Scenes\\KERNELS.cu"), "tests/data/scenes/kernels.cu");
}

TEST(Suggest, OffersOnlyWhatIsNear) {
  const std::vector<std::string> keys = {"grid", "block", "shared_bytes", "n"};
  EXPECT_EQ(nearest("gird", keys), "grid");
  EXPECT_EQ(nearest("Blocks", keys), "block");
  EXPECT_EQ(nearest("shared", keys), "shared_bytes");
  EXPECT_EQ(nearest("m", keys), std::nullopt);
  EXPECT_EQ(did_you_mean("colour", keys), "; the choices are `grid`, `block`, `shared_bytes` and `n`");
}

TEST(Number, ReadsWholeNumbersExactly) {
  const std::pair<const char*, std::uint64_t> cases[] = {{"1e6", 1'000'000},
                                                         {"0x10", 16},
                                                         {"0XFF", 255},
                                                         {"1_000", 1000},
                                                         {"+7", 7},
                                                         {"010", 10},
                                                         {"2.0f", 2},
                                                         {"18446744073709551615", ~0ULL},
                                                         {"9007199254740993", (1ULL << 53) + 1}};
  for (const auto& [text, value] : cases) EXPECT_EQ(yaml::parse(text, "f").whole(), value) << text;
  for (const char* text : {"", "-", "1,000", "1 000", "0x", "--1", "1e", "12px", "1e999"})
    EXPECT_FALSE(parse_number(text)) << text;
}

TEST(Number, ReadsBackWhatItWrites) {
  EXPECT_TRUE(rc::check([](double real, std::uint64_t whole) {
    for (const Number number : {Number::of(real), Number::of(real / 3e20), Number::of_unsigned(whole)})
      RC_ASSERT(parse_number(to_string(number)) == number);
  }));
}

TEST(Number, FitsOnlyTypesThatCanHoldIt) {
  std::byte bytes[8];
  const auto fits = [&](Scalar scalar, const char* text) {
    return write_number(scalar, *parse_number(text), bytes);
  };
  EXPECT_TRUE(fits(Scalar::I8, "-128") && fits(Scalar::I8, "0xff") && fits(Scalar::U32, "-1") &&
              fits(Scalar::F16, "inf"));
  EXPECT_FALSE(fits(Scalar::I8, "-129") || fits(Scalar::U8, "256") || fits(Scalar::I32, "1.5") ||
               fits(Scalar::F16, "70000"));
}

TEST(Yaml, KeepsOrderFollowsAliasesAndForgivesCase) {
  const yaml::Node root = yaml::parse("z: &base {Size: 4, on: YES}\na:\n  <<: *base\n  Size: 8\n", "f");
  EXPECT_EQ(root.entries()[0].key, "z");
  EXPECT_EQ(root.at("a").at("size").whole(), 8U);
  EXPECT_TRUE(root.at("A").at("on").boolean());
  EXPECT_EQ(root.at("a").at("size").place(), (Place{"f", 4, 9}));
}

TEST(Yaml, NamesTheFieldTheLineAndTheCause) {
  std::string laughs = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) {
    laughs += "a" + std::to_string(i) + ": &a" + std::to_string(i) + " [";
    for (int copy = 0; copy < 8; ++copy) laughs += "*a" + std::to_string(i - 1) + ", ";
    laughs += "x]\n";
  }
  const std::pair<std::string, const char*> cases[] = {
      {"a: {b: 1.5}", "f:1:8: `a.b` must be a whole number from 1 to 9, not `1.5`"},
      {"\na:\n  b:\n\n\nc: 1", "f:3:3: `a.b` is empty"},
      {"a:\n  b: 1,000", "no comma"},
      {"a: {}", "`a` needs `b`"},
      {"a: 1\nc: 2\na: 3", "f:3:1: `a` is given twice; the first is on line 1"},
      {"a: {b: 1}\nA: {b: 2}", "given twice"},
      {"a: {b: 1}\ncc: 1", "f:2:1: unknown key `cc`; did you mean `c`?"},
      {"a:\n\tb: 1", "tab"},
      {"a:\n\u00a0\u00a0b: 1", "f:2:1: this line is indented with no-break spaces"},
      {"```yaml\na: 1\n```", "Markdown fence"},
      {"a: [1, 2", "no closing `]`"},
      {"a: 1\n---\na: 2", "more text follows"},
      {", a", "more text follows"},
      {"a: &a [*a]", "its own container"},
      {laughs, "--max-yaml-nodes"},
      {std::string(100, '[') + std::string(100, ']'), "--max-nesting"},
      {std::string(1'000'000, '['), "--max-nesting"}};
  for (const auto& [text, message] : cases)
    EXPECT_TRUE(refuses(
        [&] {
          const yaml::Node root = yaml::parse(text, "f");
          root.allow_keys({"a", "c"});
          return root.at("a").at("b").whole(1, 9);
        },
        message));
}

TEST(Yaml, QuotedTextReadsBackTheSame) {
  EXPECT_TRUE(rc::check([] {
    const auto text = *rc::gen::container<std::string>(rc::gen::inRange<char>(1, 127));
    RC_ASSERT(yaml::parse("[" + yaml::quote(text) + "]", "f").items().at(0).text() == text);
  }));
  for (const char* text : {"null", "yes", "1e6", "nan", "a: b", "-", ""})
    EXPECT_EQ(yaml::quote(text)[0], '"') << text;
}

}  // namespace
}  // namespace warpwalk
