#include "app/workbench/workbench.h"

#include <gtest/gtest.h>

#include <random>

#include "app/desk/catalogue.h"
#include "app/export/export.h"
#include "core/base/os.h"
#include "core/base/text_file.h"
#include "render/stage/chip/floor_plan.h"
#include "tests/workbench/bench.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

TEST(FloorPlans, GiveEveryMultiprocessorItsOwnPlace) {
  for (const Preset& preset : builtin_presets()) {
    const FloorPlan plan = plan_floor(preset, {0, 0, 724, 447});
    ASSERT_EQ(plan.multiprocessors.size(), preset.multiprocessors) << preset.id;
    for (const Rect& tile : plan.multiprocessors) {
      EXPECT_GT(std::min(tile.w, tile.h), 6) << preset.id;
      EXPECT_TRUE(plan.field.inset(-0.1F).contains(tile.at(1, 1))) << preset.id;
      EXPECT_EQ(std::ranges::count_if(plan.multiprocessors,
                                      [&](Rect other) { return !other.within(tile).empty(); }),
                1)
          << preset.id;
    }
  }
}

TEST_F(Bench, TheHostViewNamesCallsAndWalksIntoALaunch) {
  open("tests/data/scenes/steps_format1.yaml", "h100");
  type("7");
  click({"stage.host.time"}, {0.1F, 0.99F});
  EXPECT_TRUE(shows("cudaMemcpy") && shows("arriving") && shows("pageable"));
  desk().settings.terms = Vocabulary::OpenCl;
  draw();
  EXPECT_TRUE(shows("clEnqueueWriteBuffer") && !shows("cudaMemcpy"));
  expect_tidy("during a copy");
  open("tests/data/scenes/steps_format1.yaml", "m1");
  type("7");
  EXPECT_TRUE(shows("nothing is copied"));

  open("streams");
  type("7");
  click({"stage.host.launch", 2});
  EXPECT_EQ(desk().frame().loaded->setup.scene.shown_launch, 2U);
  EXPECT_EQ(desk().stage.view, View::Chip);
}

TEST_F(Bench, EveryPanelIsTidyAtEverySize) {
  open("race");
  for (const Viewport size :
       {Viewport{1280, 720}, Viewport{3840, 2160}, Viewport{1024, 768}, Viewport{2560, 1080}}) {
    viewport = size;
    for (const float scale : {1.F, 1.2F, 1.8F}) {
      desk().settings.scale = scale;
      for (const Dialog dialog :
           {Dialog::Keys, Dialog::Open, Dialog::Export, Dialog::Unsaved, Dialog::Buffer, Dialog::None}) {
        desk().dialog = dialog;
        draw();
        expect_tidy(
            fmt::format("{} wide at scale {}, dialog {}", size.width, scale, static_cast<int>(dialog)));
      }
    }
  }
}

TEST_F(Bench, NoTextBypassesTheTermsSwitch) {
  open("reduction", "m1");
  press(Key::Right);
  for (const char* key : {"1", "2", "3", "4", "5", "?"}) {
    type(key);
    for (const TextRun& run : picture.texts) {
      if (run.face == Face::Mono || run.face == Face::MonoBold || run.text == "Warpwalk") continue;
      for (const char* word : {"warp", "Warp", "SM"})
        EXPECT_EQ(run.text.find(word), std::string::npos) << run.text;
    }
  }
}

TEST_F(Bench, KeysMoveThroughTimeAndAPausedWindowRests) {
  open("opening");
  EXPECT_TRUE(shows("cycle 0 of"));
  EXPECT_FALSE(bench->memory.redraw_at);
  press(Key::Right);
  const Cycle first = desk().frame().now;
  press(Key::PageDown);
  EXPECT_GT(desk().frame().now, first);
  press(Key::Left);
  EXPECT_EQ(desk().frame().now, first);
  press(Key::End);
  EXPECT_TRUE(shows("twice has finished"));
  press(Key::Home);
  press(Key::Space);
  EXPECT_GT(desk().frame().now, 0U);
  press(Key::Space);
  EXPECT_FALSE(bench->memory.redraw_at);
}

TEST_F(Bench, ClicksSelectAndTheWheelDivesToALane) {
  open("opening");
  click({"timeline"}, {0.3F, 0.5F});
  EXPECT_NEAR(desk().frame().now, 0.3 * desk().frame().last_cycle(), 3);
  click({"stage.sm", 2}, {0.5F, 0.05F});
  EXPECT_EQ(desk().frame().selection.seat.multiprocessor, 2U);
  click({"line", 7});
  EXPECT_EQ(desk().frame().selection.line, 7);
  for (const RegionId& part :
       {RegionId{"stage.sm", 1}, RegionId{"stage.warp", 9}, RegionId{"stage.lane", 20}}) {
    const View from = desk().stage.view;
    ASSERT_NE(picture.region(part), nullptr) << part.name;
    input.pointer = picture.region(part)->bounds.centre();
    for (int notch = 0; notch < 12 && desk().stage.view == from; ++notch) draw({.wheel = {0, 1}});
  }
  EXPECT_EQ(desk().stage.view, View::Lane);
  EXPECT_EQ(desk().frame().selection.seat, (Seat{1, 1, 1}));
  EXPECT_EQ(desk().frame().selection.lane, 20U);
}

TEST_F(Bench, HoveringAPartNamesItForEachVendor) {
  open("opening");
  input.pointer = picture.region({"stage.sm", 0})->bounds.at(0.5F, 0.05F);
  draw();
  for (const char* name : {"streaming multiprocessor", "compute unit", "GPU core"})
    EXPECT_TRUE(shows(name)) << name;
}

TEST_F(Bench, EnterLeavesALaunchFieldSoThatKeysAreShortcutsAgain) {
  open("coalescing");
  click({"field.block"});
  press(Key::Enter);
  type("5");
  EXPECT_EQ(desk().stage.view, View::Memory);
  EXPECT_EQ(desk().frame().plan().threads_per_block, 64U);
}

TEST_F(Bench, ALaunchFieldRerunsOrSaysWhatIsWrong) {
  open("coalescing");
  click({"field.block"});
  press(Key{'a'}, true);
  type("32");
  EXPECT_EQ(desk().frame().plan().threads_per_block, 32U);
  type("x");
  EXPECT_FALSE(desk().document.fields[1].error.empty());
  press(Key::Backspace);
  type("000");
  EXPECT_TRUE(shows("The last good run stays"));
  EXPECT_EQ(desk().frame().plan().threads_per_block, 32U);
}

TEST_F(Bench, EditsRerunSurviveACrashAndAreAskedAbout) {
  const std::string file = own_kernel();
  open(file);
  type("e");
  type("oops ");
  EXPECT_TRUE(shows("Line 1: "));
  desk().poll();

  restart();
  open("opening");
  click({"recovery.restore"});
  EXPECT_TRUE(desk().document.source.buffer.text().starts_with("oops __global__ void mine"));
  press(Key{'q'}, true);
  EXPECT_FALSE(desk().quitting);
  click({"unsaved.discard"});
  EXPECT_TRUE(desk().quitting);
  desk().close();
  EXPECT_TRUE(fs::is_empty(folder + "/unsaved"));
  EXPECT_TRUE(read_text_file(file).starts_with("__global__"));
}

TEST_F(Bench, SavesTheSourceAndReloadsItWhenAnotherEditorDoes) {
  const std::string file = own_kernel();
  open(file);
  type("e");
  type("// Mine.\n");
  press(Key{'s'}, true);
  EXPECT_TRUE(read_text_file(file).starts_with("// Mine.\n"));
  EXPECT_FALSE(desk().poll());

  os::write_atomically(file, "__global__ void theirs(float* a, int n) { a[0] = n; }\n");
  fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(5));
  EXPECT_TRUE(desk().poll());
  draw();
  EXPECT_EQ(desk().frame().plan().launch.kernel->name, "theirs");
  EXPECT_FALSE(desk().document.unsaved());
}

TEST_F(Bench, AFindingShowsBothAccesses) {
  open("race");
  click({"finding", 0});
  EXPECT_TRUE(shows("reads at line 6"));
  EXPECT_TRUE(shows("writes at line 5"));
  expect_tidy("a finding");
}

TEST_F(Bench, SettingsAreKeptAndADamagedFileIsSetAside) {
  std::string trouble;
  const Settings sample = load_settings("tests/data/window/settings1.yaml", trouble);
  EXPECT_EQ(sample.terms, Vocabulary::Apple);
  open("opening");
  desk().settings = sample;
  desk().close();
  restart();
  EXPECT_EQ(desk().settings, sample);
  os::write_atomically(folder + "/settings.yaml", "theme: [");
  restart();
  EXPECT_EQ(desk().settings, Settings{});
  EXPECT_TRUE(desk().message.text.starts_with("Your settings could not be read (line 1: "));
  EXPECT_TRUE(fs::exists(folder + "/settings.yaml.damaged"));
}

TEST_F(Bench, RandomInputAlwaysLeavesAPicture) {
  std::mt19937 random(1);
  const std::string letters = "123456mMwWlLafbBusozx[]tv+-0";
  const std::array keys{Key::Right, Key::Right, Key::Left,   Key::Space, Key::End,
                        Key::Home,  Key::Down,  Key::Escape, Key::Tab,   Key::F5};
  for (const char* name : {"reduction", "race", "texture"}) {
    open(name);
    for (int turn = 0; turn < 250; ++turn) {
      const Region& region = picture.regions[random() % picture.regions.size()];
      Input event{.pointer = region.bounds.centre(), .seconds = input.seconds += 0.15};
      switch (random() % 4) {
        case 0:
          event.keys = {{.text = std::string(1, letters[random() % letters.size()])}};
          break;
        case 1:
          event.keys = {{keys[random() % keys.size()]}};
          break;
        case 2:
          event.wheel.y = static_cast<float>(random() % 7) - 3;
          break;
        default:
          event.pressed = event.released = !region.id.name.starts_with("screen");
      }
      picture = bench->draw(event, viewport);
      // Nothing here may write a file, or start the compiler on random text.
      if (desk().dialog != Dialog::Buffer) desk().close_dialog();
      if (bench->memory.typing) bench->memory.focus = {};
      desk().editing = false;
      if (picture.regions.empty()) desk().presenting = false, picture = bench->draw(input, viewport);
      ASSERT_GT(picture.texts.size(), 0U);
      ASSERT_TRUE(desk().frame().seating().has(desk().frame().selection.seat));
    }
  }
}

TEST_F(Bench, ExportsEveryFormat) {
  const std::pair<std::string, std::string> formats[] = {
      {".png", "PNG"}, {".svg", "<svg"}, {".txt", "banks.cu"}, {".gif", "GIF89a"}, {".mp4", "ftyp"}};
  for (const auto& [ending, mark] : formats) {
    open("banks");
    const ExportRequest request{folder + "/out" + ending, {320, 180}, true, kNever, 0.2};
    if ((ending == ".gif" || ending == ".mp4") && !os::find_program("ffmpeg")) {
      EXPECT_THROW(export_file(*bench, request), InputError);
      continue;
    }
    export_file(*bench, request);
    EXPECT_LT(read_file(request.file, ~0ULL, "").find(mark), 8U) << ending;
  }
}

}  // namespace
}  // namespace warpwalk
