#include "core/base/base64.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace warpwalk {
namespace {

TEST(Base64, MatchesTheStandardAndReadsBack) {
  EXPECT_EQ(to_base64("fooba"), "Zm9vYmE=");
  EXPECT_EQ(from_base64("Zm9v\nYg=="), "foob");
  EXPECT_TRUE(rc::check([](const std::string& bytes) { RC_ASSERT(from_base64(to_base64(bytes)) == bytes); }));
}

}  // namespace
}  // namespace warpwalk
