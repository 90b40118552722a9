// The editor, as someone writing a kernel meets it.
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

class Editing : public DrivenWindow {
 protected:
  void edit(const std::string& code) {
    os::write_atomically(folder + "/k.cu", code);
    open(folder + "/k.cu");
    if (!state().document().is_draft()) type("e");
  }
  const TextBuffer& source() { return state().document().source; }
  std::vector<Rect> underlines() {
    std::vector<Rect> found;
    for (const Region& region : picture.regions)
      if (region.id.name == "diagnostic") found.push_back(region.bounds);
    return found;
  }

  const std::string twice =
      "__global__ void k(float* data, int total) {\n  data[0] = total;\n  data[1] = total;\n}\n";
};

TEST_F(Editing, FindsAndReplacesAndUndoesAllAtOnce) {
  edit(twice);
  press(Key{'f'}, true);
  type("total");
  EXPECT_TRUE(shows("1 of 3"));
  press(Key::Enter);
  press(Key::F3);
  EXPECT_TRUE(shows("3 of 3"));
  press(Key::Enter);
  EXPECT_EQ(source().selection().start, twice.find("total"));
  press(Key{'h'}, true);
  press(Key::Tab);
  type("n");
  expect_tidy("replacing");
  press(Key::Enter);
  EXPECT_TRUE(contains(source().text(), "int n)") && shows("1 of 2"));
  click({"search.replace_all"});
  EXPECT_FALSE(contains(source().text(), "total"));
  press(Key::Escape);
  press(Key{'z'}, true);
  EXPECT_TRUE(state().is_editing() && contains(source().text(), "int n)") &&
              contains(source().text(), "[1] = total"));
}

TEST_F(Editing, GoesToALineFarDown) {
  edit(twice + std::string(198, '\n') + "int last;\n");
  EXPECT_FALSE(shows("last"));
  press(Key{'g'}, true);
  type("203");
  press(Key::Enter);
  press(Key{'/'}, true);
  EXPECT_TRUE(shows("// int last;")) << picture.words();
}

TEST_F(Editing, CompletesBuiltInsAndTheFilesOwnNames) {
  edit(twice);
  for (const Key key : {Key::Down, Key::End, Key::Enter}) press(key);
  for (const char* letter : {"s", "y", "n"}) type(letter);
  EXPECT_TRUE(shows("__syncthreads\n") && shows("__syncwarp"));
  press(Key::Tab);
  type("(); ");
  for (const char* letter : {"t", "o"}) type(letter);
  click({"completion", 0});
  type("++;");
  EXPECT_TRUE(contains(source().text(), "\n  __syncthreads(); total++;\n")) << source().text();
  for (const char* letter : {"d", "a"}) type(letter);
  press(Key::Enter);
  EXPECT_TRUE(contains(source().text(), ";da\n")) << "Enter breaks the line unless a name was picked";
}

TEST_F(Editing, UnderlinesEveryErrorAtItsColumnsAndMendsWithOneKey) {
  edit("__global__ void k(float* data, int total) {\n  data[0] = totl;\n  data[1] = total\n}\n");
  ASSERT_EQ(underlines().size(), 2U);
  EXPECT_NEAR(underlines()[0].w, 4 * underlines()[1].w, 1) << "`totl`, and the place of a semicolon";
  press(Key::F4);
  click({"fix"});
  EXPECT_EQ(source().text(), twice);
  EXPECT_FALSE(state().document().is_draft());

  press(Key::End, true);
  type("__device__ int f() {\n}\n__device__ int g() {\n}\n");
  EXPECT_TRUE(shows("2 warnings"));
  EXPECT_EQ(underlines().size(), 2U);
}

TEST_F(Editing, AFixIsNotAppliedToTextThatHasChangedSince) {
  edit("__global__ void k(int* a) {\n  *a = 1\n}\n");
  state().apply(action::EditSource{edit::Replace{{{{0, 0}, "\n"}}}});
  const std::string before = source().text();
  window->draw({.keys = {{Key::F4}}, .seconds = input.seconds}, viewport);
  EXPECT_EQ(source().text(), before);
}

}  // namespace
}  // namespace warpwalk
