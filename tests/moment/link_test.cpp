// Moments in a web address.
#include "core/moment/link.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/base/os.h"
#include "core/base/os_native.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "tests/support/refusal.h"
#include "tests/support/walk.h"

namespace warpwalk {
namespace {

using test::refuses;

std::string sample_fragment() {
  return fragment_of(read_text_file("tests/data/moments/format1.link")).value();
}

std::string link_holding(const std::string& scene) {
  return link_to({.text = "format: 4\nscene: " + scene + "\n"});
}

class Links : public test::Walk {
 protected:
  void SetUp() override { setenv("XDG_STATE_HOME", state_.file("").c_str(), 1); }
  void TearDown() override { unsetenv("XDG_STATE_HOME"); }

  void follow(const std::string& fragment) {
    for (const Command& command : commands_for(read_link(fragment))) act(command);
  }

  os::TemporaryFolder state_;
};

TEST_F(Links, FormatOneOpensWhole) {
  follow(sample_fragment());
  EXPECT_EQ(frame->loaded->setup.chosen_preset().id, "g80");
  EXPECT_EQ(read_link(sample_fragment()).view, View::Warp);
  EXPECT_GT(frame->now, 0U);
  EXPECT_TRUE(contains(frame->loaded->shown_source().text, "größer"));
}

TEST_F(Links, ReopenExactlyWhateverPunctuationFollows) {
  act(test::example("reduction", "m1"));
  act(command::Step{Direction::Forward, StepUnit::Barrier});
  const std::uint64_t digest = session.history().cursor().run.digest();
  const std::string link = link_to(pack_moment(moment_of(*frame, View::Warp), *frame->loaded));
  for (const char* tail : {"", ".", ")."}) {
    act(test::example("opening"));
    follow(fragment_of("https://example.org/gpu/#" + link + tail).value());
    EXPECT_EQ(session.history().cursor().run.digest(), digest);
  }
}

RC_GTEST_PROP(Link, ThatWasCutShortSaysSo, ()) {
  const std::string whole = sample_fragment();
  const std::string cut = whole.substr(0, *rc::gen::inRange(std::string("link1").size(), whole.size()));
  RC_ASSERT(static_cast<bool>(refuses([&] { read_link(cut); }, "cut short")));
}

TEST_F(Links, HaveLimits) {
  EXPECT_TRUE(refuses([] { read_link("link2.4.AAAA"); }, "later Warpwalk"));
  EXPECT_TRUE(refuses([] { read_link("link1.4.AAAA"); }, "damaged"));
  EXPECT_TRUE(refuses([] { read_link("link1.999999.AAAA"); }, "longer than"));
  EXPECT_TRUE(refuses([] { link_to({.text = std::string(3 << 20, 'a')}); }, "too large for a link"));
}

TEST_F(Links, ReachNoFileOfTheVisitors) {
  const std::string secret = state_.file("secret.h");
  os::write_atomically(secret, "#define SECRET 1\n");
  const std::string launch = "language: cuda, grid: 1, block: 1";
  for (const std::string& scene :
       {"{source: " + secret + ", " + launch + "}", "{code: x, include: [../..], " + launch + "}",
        "{code: x, preset: " + secret + ", " + launch + "}",
        "{code: x, args: {a: {fill: {file: " + secret + "}}}, " + launch + "}"})
    EXPECT_TRUE(refuses([&] { read_link(link_holding(scene)); }, "which it does not hold")) << scene;
  const std::string code = "\"#include <" + secret + ">\\n__global__ void k() {}\"";
  for (const Command& command : commands_for(read_link(link_holding("{code: " + code + ", " + launch + "}"))))
    session.apply(command);
  EXPECT_TRUE(contains(InputError(session.frame()->errors).what(), "not found"));
}

}  // namespace
}  // namespace warpwalk
