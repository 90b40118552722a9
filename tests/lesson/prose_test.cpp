// A lesson's Markdown.
#include <gtest/gtest.h>

#include "core/lesson/prose.h"
#include "tests/support/refusal.h"

namespace warpwalk {
namespace {

std::string said(const std::string& markdown, Vocabulary vocabulary = Vocabulary::Nvidia) {
  return plain_text(in_terms(parse_prose(markdown, {"a.yaml", 1}), vocabulary));
}

TEST(Prose, KeepsParagraphsListsAndCode) {
  EXPECT_EQ(said("One\ntwo.\n\n- `a*b`\n- **c**\n\n3. d\n4. e\n\n```\nf\n g\n```\n<b>h</b>"),
            "One two.\n• `a*b`\n• c\n3. d\n4. e\nf\n g\n<b>h</b>");
  EXPECT_EQ(said("ワープは\n同時に動く。"), "ワープは同時に動く。");
}

TEST(Prose, FollowsTheTermsSwitchAcrossLinks) {
  EXPECT_EQ(said("An [[SM]] runs a [[warp]], not `warp` or *warp*.", Vocabulary::Amd),
            "A CU runs a wavefront, not `warp` or warp.");
  const Prose prose = parse_prose("[[sectors]] and [[coalescing|merged]]", {});
  EXPECT_EQ(prose[0].runs[0].term, "transaction");
  EXPECT_EQ(prose[0].runs[2].term, "coalescing");
  EXPECT_TRUE(test::refuses([] { said("[[coalesing]]"); },
                            "a.yaml:1: the glossary has no `coalesing`; did you mean `coalescing`?"));
}

}  // namespace
}  // namespace warpwalk
