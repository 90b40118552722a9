// Kernels that have not run yet, and compiles that are cancelled.
#include <chrono>
#include <thread>

#include "app/state/typeset_code.h"
#include "core/base/text_file.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

class Drafts : public DrivenWindow {
 protected:
  std::string with_a_typo() {
    os::write_atomically(folder + "/book.cu",
                         "__global__ void book(int* out) {\n  int i = threadIdx.x\n  out[i] = i;\n}\n");
    return folder + "/book.cu";
  }
  std::string kernel_name() { return state().frame().plan().launch.kernel->name; }
};

TEST_F(Drafts, AFileWithATypoOpensAtItsErrorAndRunsOnceMended) {
  open(with_a_typo());
  EXPECT_TRUE(shows("Line 2: expected ;")) << picture.words();
  for (const Viewport size : {Viewport{1024, 768}, Viewport{3840, 2160}, Viewport{1280, 720}}) {
    viewport = size;
    draw();
    expect_tidy("a draft");
  }
  type(";");
  ASSERT_FALSE(state().document().is_draft());
  EXPECT_EQ(kernel_name(), "book");
  press(Key{'s'}, true);
  EXPECT_NE(read_text_file(folder + "/book.cu").find("threadIdx.x;\n"), std::string::npos);
}

TEST_F(Drafts, AnotherEditorCanMendIt) {
  const std::string file = with_a_typo();
  open(file);
  save_from_outside(file, "__global__ void theirs(int* out) { *out = 1; }\n");
  state().poll();
  draw();
  EXPECT_EQ(kernel_name(), "theirs");
  EXPECT_FALSE(state().document().unsaved());
}

TEST_F(Drafts, ASceneKeepsItsLaunchAndAFaultOfItsOwnIsNoDraft) {
  open("opening");
  os::write_atomically(folder + "/book.yaml",
                       "{source: book.cu, grid: 3, block: 7, args: {out: {count: 7}}}");
  with_a_typo();
  open(folder + "/book.yaml");
  type(";");
  EXPECT_EQ(state().frame().plan().threads_per_block, 7U);
  os::write_atomically(folder + "/bad.yaml",
                       "{source: " + own_kernel() + ", grid: 1, block: 7, args: {no: 1}}");
  open(folder + "/bad.yaml");
  EXPECT_FALSE(state().document().is_draft());
  EXPECT_EQ(kernel_name(), "book");
}

TEST_F(Drafts, AGpuThatLacksAFeatureCanBeChanged) {
  open("reduction", "g80");
  EXPECT_TRUE(shows("Line 8: ") && shows("GeForce 8800 GTX"));
  click({"preset"});
  click({"preset.item", 0});
  EXPECT_EQ(kernel_name(), "sum");
}

TEST_F(Drafts, APastedKernelRunsInItsOwnLanguageAndIsSavedAsASource) {
  open("opening");
  paste("__kernel void pasted(__global int* out) {\r\n  out[get_global_id(0)] = 1;\r\n}\r\n");
  EXPECT_EQ(kernel_name(), "pasted");
  press(Key{'a'}, true);
  paste("__kernel void other(__global float* a, float b) { a[get_global_id(0)] = b; }\n");
  EXPECT_EQ(kernel_name(), "other");
  EXPECT_EQ(state().document().fields[3].name, "b");
  press(Key{'s'}, true);
  press(Key{'a'}, true);
  type(folder + "/saved");
  press(Key::Enter);
  EXPECT_TRUE(read_text_file(folder + "/saved.cl").starts_with("__kernel void other"));
  EXPECT_EQ(state().document().source_file(), folder + "/saved.cl");
  EXPECT_FALSE(state().document().unsaved());
}

TEST_F(Drafts, AKernelCanBePastedOnTheHomeScreen) {
  open("opening");
  type("h");
  paste(read_text_file(own_kernel()));
  EXPECT_TRUE(state().shows<screen::Run>());
  EXPECT_EQ(kernel_name(), "mine");
}

TEST_F(Drafts, AListingFromABookIsRepairedWithClicks) {
  open("opening");
  paste(" 9 __global__ void book(int* out) {\n\n10   out[threadIdx.x] = N – N;\n11 }\n");
  click({"draft.repair"});
  click({"draft.repair"});
  EXPECT_EQ(state().document().source.text(),
            "__global__ void book(int* out) {\n\n  out[threadIdx.x] = N - N;\n}\n");
  EXPECT_GT(state().document().draft_errors().size(), 1U);
  EXPECT_EQ(picture.region({"draft.error", 1}), nullptr) << "the same cause shows once";
  EXPECT_EQ(picture.region({"draft.repair"}), nullptr);
  press(Key{'z'}, true);
  EXPECT_TRUE(contains(state().document().source.text(), "N – N"));
}

TEST(TypesetCode, OnlyRisingNumbersOnEveryLineAreLineNumbers) {
  EXPECT_EQ(without_line_numbers("1: a\n2.  b\n3\n04\tc"), "a\n b\n\nc\n");
  for (const char* code : {"", "\n", "1 a\nb", "2 a\n1 b", "1 a\n1 b", "-1 a", "a"})
    EXPECT_EQ(without_line_numbers(code), std::nullopt) << code;
}

TEST_F(Drafts, EachLanguageHasASmallKernelToStartFrom) {
  open("opening");
  for (std::uint64_t language = 0; language < 4; ++language) {
    press(Key{'n'}, true);
    if (language > 0) click({"unsaved.discard"});
    expect_tidy("a new kernel");
    click({"draft.language", language});
    click({"draft.start"});
    ASSERT_FALSE(state().document().is_draft()) << language;
    EXPECT_EQ(state().frame().loaded->source.language, static_cast<Language>(language));
    EXPECT_TRUE(state().frame().checks->findings.empty());
  }
}

TEST_F(Drafts, SurviveACrashAndHeedNoKeyThatNeedsARun) {
  open(with_a_typo());
  type(" oops");
  for (const char letter : {'m', 'e', 'q'}) press(static_cast<Key>(letter), true);
  EXPECT_EQ(state().dialog(), Dialog::Unsaved);
  press(Key::Escape);
  press(Key::Escape);
  for (const char* key : {"m", "o", "c", "3"}) type(key);
  for (const Key key : {Key::F5, Key::Space, Key::Right, Key::Tab}) press(key);
  EXPECT_EQ(window->ui_memory().focus.name, "menu");
  state().poll();

  restart();
  open("opening");
  click({"recovery.restore"});
  EXPECT_TRUE(state().document().unsaved() && shows("Line 2: "));
  press(Key{'a'}, true);
  paste(read_text_file(own_kernel()));
  EXPECT_EQ(kernel_name(), "mine");
}

TEST_F(Drafts, AnEndlessCompileShowsAndIsCancelled) {
  // Each level doubles the tokens, so the compiler would run into its time limit.
  std::string endless = "#define A0 +1\n";
  for (int level = 1; level <= 40; ++level)
    endless += fmt::format("#define A{} A{} A{}\n", level, level - 1, level - 1);
  os::write_atomically(folder + "/endless.cu", endless + "#if A40\n#endif\n");
  window = std::make_unique<MainWindow>(AppState::Options{[] {}});
  const auto settle = [&] {
    for (draw(); !state().player().state().settled; draw())
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    draw();
  };
  open(folder + "/endless.cu");
  EXPECT_TRUE(shows("Compiling"));
  press(Key::Escape);
  settle();
  EXPECT_TRUE(state().frame().errors.empty() && shows("Not run yet"));

  open("opening");
  settle();
  open(folder + "/endless.cu");
  click({"compile.cancel"});
  settle();
  EXPECT_TRUE(state().frame().errors.empty());
  EXPECT_EQ(kernel_name(), "twice");
}

}  // namespace
}  // namespace warpwalk
