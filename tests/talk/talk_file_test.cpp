// A talk's file: what it keeps, and what it refuses.
#include "core/talk/talk_file.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "tests/support/refusal.h"

namespace warpwalk {
namespace {

constexpr const char* kSample = "tests/data/talks/format1.talk";

Talk reread(const std::string& text) {
  const std::string file = testing::TempDir() + "warpwalk-" +
                           testing::UnitTest::GetInstance()->current_test_info()->name() + ".talk";
  os::write_atomically(file, text);
  return load_talk(file);
}

TEST(TalkFile, FormatOneOpensWhole) {
  const Talk talk = load_talk(kSample);
  ASSERT_EQ(talk.steps.size(), 4U);
  const TalkStep& first = talk.steps[0];
  EXPECT_EQ(first.title, "Lanes: déjà vu");
  EXPECT_EQ(first.notes, "Ask first.\nThen wait.");
  EXPECT_EQ(first.plays_from, 2U);
  EXPECT_EQ(first.moment->cycle, 9U);
  EXPECT_EQ(first.moment->view, View::Warp);
  EXPECT_EQ(first.beside, (Beside{.code = true, .timeline = true}));
  EXPECT_EQ(talk.steps[1].question, (TalkQuestion{"How many?", {"One", "Two"}, 1}));
  EXPECT_EQ(talk.steps[1].moment->run, first.moment->run);
  EXPECT_EQ(talk.steps[2].moment->comparison->gpus.at(0)->id, "mi300x");
  EXPECT_TRUE(talk.steps[3].picture->starts_with("\x89PNG"));
  const std::string text = to_yaml(talk, Kernels::SourceOnly);
  EXPECT_EQ(to_yaml(reread(text), Kernels::SourceOnly), text);
}

RC_GTEST_PROP(TalkFile, ALecturersWordsComeBackAsTheyWere, ()) {
  static const Talk kTalk = load_talk(kSample);
  const auto words =
      rc::gen::container<std::string>(rc::gen::elementOf(std::string(" \n\t:#'\"-|>[]{}&*!%@`\\~nul10.")));
  Talk talk{{kTalk.steps[1]}};
  TalkStep& step = talk.steps[0];
  for (std::string* text :
       {&step.title, &step.caption, &step.notes, &step.question->prompt, &step.question->choices[2]})
    *text = *words;
  const TalkStep again = reread(to_yaml(talk, Kernels::SourceOnly)).steps.at(0);
  RC_ASSERT(again.title == step.title && again.caption == step.caption && again.notes == step.notes &&
            again.question == step.question);
}

TEST(TalkFile, AMistakeIsToldAtItsLine) {
  const std::string sample = read_text_file(kSample);
  const auto expect_refused = [&](std::string_view from, std::string_view to, const std::string& cause) {
    std::string text = sample;
    const auto line = 1 + std::ranges::count(before(text, from), '\n');
    text.replace(text.find(from), from.size(), to);
    const std::string message = test::refusal_of([&] { reread(text); });
    EXPECT_TRUE(contains(message, ".talk:" + std::to_string(line) + ":") && contains(message, cause))
        << message;
  };
  expect_refused("format: 1", "format: 2", "reads formats up to 1");
  expect_refused("run: 1", "run: 7", "run");
  expect_refused("plays_from", "play_from", "plays_from");
  expect_refused("seed: 0", "seed: x", "seed");
  expect_refused("picture: ", "picture: ?", "base64");
}

}  // namespace
}  // namespace warpwalk
