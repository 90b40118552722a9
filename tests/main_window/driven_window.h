// The main window with no GL, worked by clicks and keys.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "app/main_window/main_window.h"
#include "core/base/os.h"
#include "core/base/os_process.h"
#include "core/base/text.h"
#include "render/canvas/layout_faults.h"

namespace warpwalk {

class DrivenWindow : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::remove_all(folder);
    restart();
  }
  void restart(bool opens_on_data = true) {
    window.reset();
    window = std::make_unique<MainWindow>(
        AppState::Options{{},
                          folder + "/settings.yaml",
                          folder + "/unsaved",
                          folder + "/progress.yaml",
                          opens_on_data,
                          [this](Dialog, const std::string& file) { exported = file; }});
    input = {};
  }
  AppState& state() { return window->state; }

  // Draws, and goes on drawing until any animation or rerun is over.
  void draw(Input event = {}) {
    event.pointer = input.pointer;
    input.down = event.down;
    event.seconds = input.seconds += 1;
    picture = window->draw(std::move(event), viewport);
    for (int pass = 0; pass < 30 && window->ui_memory().redraw_at; ++pass) {
      input.seconds += 0.4;
      picture = window->draw(input, viewport);
    }
  }
  void open(const std::string& file, const std::string& preset = "") {
    state().open({file, preset});
    draw();
  }
  void click(const RegionId& id, Point where = {0.5F, 0.5F}) {
    ASSERT_NE(picture.region(id), nullptr) << id.name << " " << id.index;
    input.pointer = picture.region(id)->bounds.at(where.x, where.y);
    draw({.pressed = true, .released = true});
    input.pointer = {-1, -1};
    draw();
  }
  void press(Key key, bool control = false, bool shift = false) { draw({.keys = {{key, shift, control}}}); }
  void drag(Point from, Point to) {
    input.pointer = from;
    draw({.down = true, .pressed = true});
    input.pointer = to;
    draw({.down = true});
    draw({.released = true});
  }
  void choose(const std::string& menu, std::string_view label) {
    click({menu});
    const auto run = std::ranges::find_if(
        picture.texts, [&](const TextRun& each) { return each.layer > 0 && each.text.starts_with(label); });
    ASSERT_NE(run, picture.texts.end()) << label;
    for (const Region& region : picture.regions)
      if (region.id.name == menu + ".item" && region.bounds.contains(run->pen))
        return click(RegionId(region.id));
  }
  void fill(const RegionId& field, const std::string& text) {
    click(field);
    press(Key{'a'}, true);
    type(text);
  }
  template <class Value>
  void change_setting(Value Settings::* setting, const std::type_identity_t<Value>& value) {
    Settings settings = state().settings();
    settings.*setting = value;
    state().apply(settings);
  }
  // One letter is its key too, as on a US keyboard.
  void type(const std::string& text) {
    const std::string lower = lower_case(text);
    draw({.keys = {{text.size() == 1 ? static_cast<Key>(lower[0]) : Key{}, text.size() == 1 && lower != text,
                    false, text}}});
  }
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
  // With a form feed after each page.
  std::string text_of_pdf(const std::string& bytes) {
    os::write_atomically(folder + "/read.pdf", bytes);
    return os::run_process({os::find_program("pdftotext").value(), folder + "/read.pdf", "-"}, "", 60).output;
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
  std::unique_ptr<MainWindow> window;
  Viewport viewport{1280, 720};
  Input input;
  Picture picture;
  std::string exported;
  int saves = 0;
};

}  // namespace warpwalk
