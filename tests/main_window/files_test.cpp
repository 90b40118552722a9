// Saving and reloading, and what the window keeps between starts.
#include "core/base/text_file.h"
#include "tests/main_window/driven_window.h"

namespace warpwalk {
namespace {

using Files = DrivenWindow;

TEST_F(Files, EditsRerunSurviveACrashAndAreAskedAbout) {
  const std::string file = own_kernel();
  open(file);
  type("e");
  type("oops ");
  EXPECT_TRUE(shows("Line 1: "));
  state().poll();

  restart();
  open("opening");
  click({"recovery.restore"});
  EXPECT_TRUE(state().document().source.text().starts_with("oops __global__ void mine"));
  press(Key{'q'}, true);
  EXPECT_FALSE(state().is_quitting());
  click({"unsaved.discard"});
  EXPECT_TRUE(state().is_quitting());
  state().close();
  EXPECT_TRUE(std::filesystem::is_empty(folder + "/unsaved"));
  EXPECT_TRUE(read_text_file(file).starts_with("__global__"));
}

TEST_F(Files, TheEditsOfARunningWindowAreNotOfferedToAnother) {
  open(own_kernel());
  type("e");
  type("// Mine.\n");
  state().poll();
  EXPECT_FALSE(Recovery(folder + "/unsaved", kMomentEnding).has_leftover());
  restart();
  EXPECT_TRUE(state().has_recovery());
  EXPECT_FALSE(Recovery(folder + "/unsaved", kMomentEnding).has_leftover());
}

TEST_F(Files, SavesTheSourceAndReloadsItWhenAnotherEditorDoes) {
  const std::string file = own_kernel();
  open(file);
  type("e");
  type("// Mine.\n");
  press(Key{'s'}, true);
  EXPECT_TRUE(read_text_file(file).starts_with("// Mine.\n"));
  EXPECT_FALSE(state().poll());

  save_from_outside(file, "__global__ void theirs(float* a, int n) { a[0] = n; }\n");
  EXPECT_TRUE(state().poll());
  draw();
  EXPECT_EQ(state().frame().plan().launch.kernel->name, "theirs");
  EXPECT_FALSE(state().document().unsaved());
}

TEST_F(Files, SavingAsksBeforeItReplacesAnotherProgramsChanges) {
  const std::string file = own_kernel();
  save_from_outside(file, "// caf\xe9\n" + read_text_file(file));
  open(file);
  type("e");
  type("// Mine.\n");
  save_from_outside(file, "// Theirs.\n");
  press(Key{'s'}, true);
  expect_tidy("the question");
  click({"close"});
  state().apply(action::Save{});
  draw();
  EXPECT_EQ(read_text_file(file), "// Theirs.\n");
  click({"overwrite.replace"});
  EXPECT_TRUE(read_file(file, 1000, "").starts_with("// Mine.\n// caf\xe9\n"));
  EXPECT_EQ(state().dialog(), Dialog::None);
}

TEST_F(Files, TwoWindowsKeepEachOthersSettings) {
  const std::string file = folder + "/settings.yaml";
  const Settings start{.recent = {"/a", "/b"}};
  store_settings(file, {}, start);
  store_settings(file, start, {.dark = false, .recent = {"/c", "/a", "/b"}});
  store_settings(file, start, {.scale = 2, .recent = {"/b", "/a"}});
  std::string trouble;
  EXPECT_EQ(load_settings(file, trouble),
            (Settings{.dark = false, .scale = 2, .recent = {"/b", "/c", "/a"}}));
}

TEST_F(Files, ProgressAndSettingsFromAnotherComputerAreTakenInWithoutLoss) {
  os::write_atomically(folder + "/progress.yaml",
                       "format: 1\nlessons:\n  10-coalescing: {step: 1, steps_seen: 1, code: mine}\n"
                       "  05-warps: {step: 1, steps_seen: 1, passed: true}\n");
  restart();
  open("opening");
  state().apply(action::OpenFiles{{"tests/data/lessons/progress1.yaml", "tests/data/window/settings1.yaml"}});
  state().close();
  restart();
  const auto& lessons = state().tutor().progress_file.progress.lessons;
  EXPECT_TRUE(lessons.at("10-coalescing").passed && lessons.at("05-warps").passed);
  EXPECT_EQ(read_text_file(folder + "/code-of-10-coalescing-1.txt"), "mine");
  EXPECT_EQ(state().settings().terms, Vocabulary::Apple);
}

TEST_F(Files, SettingsAreKeptAndADamagedFileIsSetAside) {
  std::string trouble;
  Settings sample = load_settings("tests/data/window/settings1.yaml", trouble);
  EXPECT_EQ(sample.terms, Vocabulary::Apple);
  EXPECT_EQ(sample.panels, (std::vector<std::string>{"instructions", "launch", "timeline", "values"}));
  EXPECT_EQ(load_settings("tests/data/window/settings2.yaml", trouble).panels,
            (std::vector<std::string>{"roofline", "output"}));
  sample.left_width = 2200;  // As a very wide screen allows.
  open("opening");
  state().apply(sample);
  state().close();
  restart();
  EXPECT_EQ(state().settings(), sample);
  for (const char* aside : {".damaged", ".damaged2"}) {
    os::write_atomically(folder + "/settings.yaml", "theme: [");
    restart();
    EXPECT_EQ(state().settings(), Settings{});
    EXPECT_TRUE(state().notice() &&
                state().notice()->text.starts_with("Your settings could not be read (line 1: "));
    EXPECT_TRUE(std::filesystem::exists(folder + "/settings.yaml" + aside));
  }
}

TEST_F(Files, RestoredEditsThatCannotRunDoNotLandInAnotherFile) {
  os::write_atomically(folder + "/gone.h", "#define ONE 1\n");
  os::write_atomically(folder + "/lost.cu",
                       "#include \"gone.h\"\n__global__ void lost(int* a) { *a = ONE; }\n");
  open(folder + "/lost.cu");
  type("e");
  type("// Edited.\n");
  state().poll();
  std::filesystem::remove(folder + "/gone.h");

  restart();
  const std::string other = own_kernel();
  open(other);
  click({"recovery.restore"});
  EXPECT_TRUE(state().document().source.text().starts_with("// Edited."));
  EXPECT_TRUE(shows("gone.h"));
  press(Key{'s'}, true);
  EXPECT_TRUE(read_text_file(other).starts_with("__global__ void mine"));
}

TEST_F(Files, EditsThatAreDiscardedForARestoreAreNotOfferedAgain) {
  for (const char* edit : {"// First.\n", "// Second.\n"}) {
    restart();
    open(own_kernel());
    type("e");
    type(edit);
    state().poll();
  }
  click({"recovery.restore"});
  click({"close"});
  click({"recovery.restore"});
  click({"unsaved.discard"});
  EXPECT_TRUE(state().document().source.text().starts_with("// First."));
  state().close();
  EXPECT_TRUE(std::filesystem::is_empty(folder + "/unsaved"));
}

TEST_F(Files, AClashIsToldHoweverLongTheWindowHasRested) {
  const std::string file = own_kernel();
  open(file);
  type("e");
  type("// Mine.\n");
  save_from_outside(file, "// Theirs.\n");
  EXPECT_TRUE(state().poll());
  picture = window->draw({.seconds = input.seconds + 600}, viewport);
  EXPECT_TRUE(says("changed in another program"));
}

TEST_F(Files, ProgressThatCannotBeSavedIsToldOnceAndStopsNoReloading) {
  os::write_atomically(folder + "/blocked", "");
  window =
      std::make_unique<MainWindow>(AppState::Options{.progress_file = folder + "/blocked/progress.yaml"});
  open("tour");
  const std::string file = own_kernel();
  open(file);
  EXPECT_TRUE(state().poll());
  EXPECT_TRUE(state().notice() && state().notice()->text.starts_with("Your progress is not being saved."));
  draw();
  EXPECT_FALSE(state().poll());
  save_from_outside(file, "__global__ void theirs(int* a) { *a = 1; }\n");
  EXPECT_TRUE(state().poll());
}

TEST_F(Files, ATildeInAPathIsTheHomeFolder) {
  open("opening");
  press(Key{'m'}, true);
  press(Key{'a'}, true);
  const std::string home = std::getenv("HOME") != nullptr ? std::getenv("HOME") : "";
  setenv("HOME", folder.c_str(), 1);
  type("~/kept");
  press(Key::Enter);
  setenv("HOME", home.c_str(), 1);
  EXPECT_TRUE(std::filesystem::exists(folder + "/kept.moment"));
}

}  // namespace
}  // namespace warpwalk
