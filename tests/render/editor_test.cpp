// The code editor: its buffer, its wrapping and its colours.
#include "render/editor/code_pane.h"
#include "render/editor/code_text.h"
#include "tests/render/easel.h"

namespace warpwalk {
namespace {

class Editor : public Easel {
 protected:
  void press(const KeyPress& key) {
    EXPECT_TRUE(TextBuffer::takes(key));
    buffer.apply(key);
  }
  void type(std::string_view text) {
    for (const char letter : text) press({.text = {letter}});
  }
  // A letter for each byte's token.
  static std::string colours(std::string_view code) {
    std::string letters;
    for (const Token token : highlight(code)) letters += ".kblc"[static_cast<int>(token)];
    return letters;
  }

  CodePane pane;
  TextBuffer buffer;
};

TEST_F(Editor, UndoesAWordAtATime) {
  type("int count");
  press({.key = Key{'z'}, .control = true});
  EXPECT_EQ(buffer.text(), "int ");
  press({.key = Key{'y'}, .control = true});
  EXPECT_EQ(buffer.text(), "int count");
}

TEST_F(Editor, MovesAndDeletesByWholeLetters) {
  buffer.reset("aé线");
  press({Key::End});
  press({Key::Left});
  press({Key::Backspace});
  EXPECT_EQ(buffer.text(), "a线");
  press({.key = Key::Right, .shift = true});
  EXPECT_EQ(buffer.part(buffer.selection()), "线");
  press({.key = Key{'x'}, .control = true});
  EXPECT_EQ(buffer.text(), "a");
}

TEST_F(Editor, KeepsTheIndentOnANewLine) {
  buffer.reset("  a;");
  press({Key::End});
  press({Key::Enter});
  type("b;");
  EXPECT_EQ(buffer.text(), "  a;\n  b;");
  press({Key::Home});
  EXPECT_EQ(buffer.caret(), 7U);
}

TEST_F(Editor, IndentationFollowsBracesAndTheFilesOwnHabit) {
  buffer.reset("f() {\n    if (a) {}");
  press({.key = Key::End, .control = true});
  press({Key::Left});
  press({Key::Enter});
  type("b;");
  press({.key = Key::End, .control = true});
  press({Key::Enter});
  type("}");
  EXPECT_EQ(buffer.text(), "f() {\n    if (a) {\n        b;\n    }\n}");
}

TEST_F(Editor, BracketsMatchPastCommentsAndStrings) {
  constexpr std::string_view kCode = R"code(f(")", /* ( */ g(1)) ))code";
  const auto match = [&](std::size_t at) { return matching_bracket(kCode, highlight(kCode), at); };
  EXPECT_EQ(match(1), 19U);
  EXPECT_EQ(match(19), 1U);
  for (const std::size_t at : {0, 3, 21, 99}) EXPECT_EQ(match(at), std::nullopt) << at;
}

TEST_F(Editor, CommentsToggleAtTheShallowestIndentAndComeBackTheSame) {
  constexpr std::string_view kLines = "  if (a)\n\n    b;  // Why.";
  EXPECT_EQ(with_comments_toggled(kLines), "  // if (a)\n\n  //   b;  // Why.");
  EXPECT_EQ(with_comments_toggled(with_comments_toggled(kLines)), kLines);
}

TEST_F(Editor, TabIndentsTheSelectedLinesAndKeepsThem) {
  buffer.reset("a;\n\n b;\nc;\n");
  buffer.apply(edit::Select{1, 8});
  press({Key::Tab});
  EXPECT_EQ(buffer.text(), "  a;\n\n   b;\nc;\n");
  for (int twice = 0; twice < 2; ++twice) press({.key = Key::Tab, .shift = true});
  EXPECT_EQ(buffer.text(), "a;\n\nb;\nc;\n");
}

TEST_F(Editor, WrapsALongLineUnderItsIndentAndKeepsNamesWhole) {
  const std::pair<const char*, const char*> cases[] = {
      {"  out[i] = in[i] + bias;\nreturn;", "  out[i] = in[i] + \nbias;\nreturn;"},
      {"blockIdx.x*blockDim.x+i;\nreturn;", "blockIdx.x*\nblockDim.x+i;\nreturn;"}};
  for (const auto& [code, wrapped] : cases) {
    buffer.reset(code);
    const Picture picture = draw([&](Ui& ui) {
      const float width = ui.canvas.measure(std::string(18, '0'), {CodePane::kTextSize, {}, Face::Mono}) + 1;
      EXPECT_EQ(pane.layout(ui.canvas, buffer, width), 3 * CodePane::kRowHeight);
      pane.draw(ui.canvas, ui.canvas.bounds(), /*with_caret=*/false);
    });
    EXPECT_EQ(picture.words(), wrapped);
    EXPECT_EQ(pane.line_at(1.5F * CodePane::kRowHeight), 1);
  }
}

TEST_F(Editor, ColoursKeywordsBuiltinsLiteralsAndComments) {
  EXPECT_EQ(colours("int i=warpSize+1.5f;//x"), "kkk...bbbbbbbb.llll.ccc");
  EXPECT_EQ(colours("mov %r1,%tid"), "....bbb.bbbb");
  EXPECT_EQ(colours("i%32+(j)%n"), "..ll......") << "a remainder is no register";
  EXPECT_EQ(colours(R"("a\"b" x)"), "llllll..");
}

}  // namespace
}  // namespace warpwalk
