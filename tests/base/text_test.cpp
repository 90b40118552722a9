#include "core/base/text.h"

#include <gmock/gmock.h>

#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/base/tabular.h"

namespace warpwalk {
namespace {

using testing::ElementsAre;

TEST(Text, SplitsWithoutAnEmptyLastPiece) {
  EXPECT_THAT(lines_of("a\n\nb\n"), ElementsAre("a", "", "b"));
  EXPECT_THAT(split(",a", ','), ElementsAre("", "a"));
  EXPECT_THAT(lines_of(""), ElementsAre());
}

TEST(Text, FindsALineByItsNumber) {
  EXPECT_EQ(line_at("a\nb\nc", 2), "b");
  EXPECT_EQ(line_at("a\nb\nc", 3), "c");
  for (const int none : {0, 4}) EXPECT_EQ(line_at("a\nb\nc", none), "");
}

TEST(Text, IsCutOnlyBetweenCharacters) {
  EXPECT_EQ(first_bytes("a€b", 3), "a");
  EXPECT_EQ(first_bytes("a€b", 4), "a€");
  EXPECT_EQ(ticked(std::string(79, 'x') + "€"), "`" + std::string(79, 'x') + "...`");
}

TEST(Phrases, CountInTheSingularAndThePlural) {
  EXPECT_EQ(counted(1, "pass"), "1 pass");
  EXPECT_EQ(counted(2, "pass"), "2 passes");
  EXPECT_EQ(counted(1024, "warp"), "1,024 warps");
  EXPECT_EQ(format_bytes(1536 << 10), "1.5 MiB");
}

TEST(Tabular, ACellStaysText) {
  EXPECT_EQ(csv_row({"=1+1", "-2", "a,\"b\""}), "'=1+1,-2,\"a,\"\"b\"\"\"\n");
  EXPECT_EQ(markdown_row({"`a<b>` <c>|"}), "| `a<b>` \\<c\\>\\| |\n");
  EXPECT_EQ(markdown_row({"`<b>"}), "| `\\<b\\> |\n");
}

TEST(Suggest, OffersOnlyWhatIsNear) {
  const std::vector<std::string> keys = {"grid", "block", "shared_bytes", "n"};
  EXPECT_EQ(nearest("gird", keys), "grid");
  EXPECT_EQ(nearest("Blocks", keys), "block");
  EXPECT_EQ(nearest("shared", keys), "shared_bytes");
  EXPECT_EQ(nearest("m", keys), std::nullopt);
  EXPECT_EQ(did_you_mean("colour", keys), "; the choices are `grid`, `block`, `shared_bytes` and `n`");
}

}  // namespace
}  // namespace warpwalk
