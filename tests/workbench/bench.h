// A workbench with no window, worked by clicks and keys.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "app/workbench/workbench.h"
#include "core/base/os.h"
#include "core/base/text.h"
#include "render/canvas/layout_faults.h"

namespace warpwalk {

class Bench : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::remove_all(folder);
    restart();
  }
  void restart() {
    bench.reset();
    bench = std::make_unique<Workbench>(
        Desk::Options{{}, folder + "/settings.yaml", folder + "/unsaved", folder + "/progress.yaml"});
    input = {};
  }
  Desk& desk() { return bench->desk; }

  // Draws, and goes on drawing until any animation or rerun is over.
  void draw(Input event = {}) {
    event.pointer = input.pointer;
    event.seconds = input.seconds += 1;
    picture = bench->draw(std::move(event), viewport);
    for (int pass = 0; pass < 30 && bench->memory.redraw_at; ++pass) {
      input.seconds += 0.4;
      picture = bench->draw(input, viewport);
    }
  }
  void open(const std::string& file, const std::string& preset = "") {
    desk().open({file, preset});
    draw();
  }
  void click(const RegionId& id, Point where = {0.5F, 0.5F}) {
    ASSERT_NE(picture.region(id), nullptr) << id.name << " " << id.index;
    input.pointer = picture.region(id)->bounds.at(where.x, where.y);
    draw({.pressed = true, .released = true});
    input.pointer = {-1, -1};
    draw();
  }
  void press(Key key, bool control = false) { draw({.keys = {{key, false, control}}}); }
  void type(const std::string& text) { draw({.keys = {{.text = text}}}); }
  void paste(const std::string& text) { draw({.keys = {{.key = Key{'v'}, .control = true, .text = text}}}); }

  // Each label, and each line of a paragraph, ends with a line break.
  bool shows(std::string_view words) { return contains(picture.words(), words); }
  // Whatever the line breaks.
  bool says(std::string_view sentence) {
    std::string words = picture.words();
    std::ranges::replace(words, '\n', ' ');
    return contains(words, sentence);
  }
  void expect_no_nvidia_words() {
    for (const TextRun& run : picture.texts) {
      if (run.face == Face::Mono || run.face == Face::MonoBold || run.text == "Warpwalk") continue;
      for (const char* word : {"warp", "Warp", "SM"}) EXPECT_FALSE(contains(run.text, word)) << run.text;
    }
  }
  void expect_tidy(const std::string& where) {
    const std::vector<std::string> faults = layout_faults(picture, 9);
    EXPECT_TRUE(faults.empty()) << where << ": " << faults.front();
  }

  // As another program does, with a time that is surely new.
  void save_from_outside(const std::string& file, const std::string& text) {
    os::write_atomically(file, text);
    std::filesystem::last_write_time(file,
                                     std::filesystem::last_write_time(file) + std::chrono::seconds(++saves));
  }
  std::string own_kernel() {
    os::write_atomically(folder + "/mine.cu",
                         "__global__ void mine(int* out) {\n  out[threadIdx.x] = 1;\n}\n");
    return folder + "/mine.cu";
  }

  // Two checkouts may be tested at once. The name stays the same from run to run, so that compiles are
  // cached.
  const std::string folder =
      fmt::format("{}warpwalk-{:x}-{}", testing::TempDir(), hash_value(std::filesystem::current_path()),
                  testing::UnitTest::GetInstance()->current_test_info()->name());
  std::unique_ptr<Workbench> bench;
  Viewport viewport{1280, 720};
  Input input;
  Picture picture;
  int saves = 0;
};

}  // namespace warpwalk
