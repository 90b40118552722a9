#include "app/workbench/workbench.h"

#include <utility>

#include "app/course/lesson_view.h"
#include "app/explore/show_me.h"
#include "app/workbench/shortcuts.h"
#include "core/base/phrases.h"

namespace warpwalk {
namespace {

constexpr float kPanelGap = 8;

// The layout is designed for 1440 by 810 units. A small window drops panels rather than shrink text further.
float scale_for(Viewport viewport, const Settings& settings) {
  const float fitted =
      std::max(std::min(viewport.width / 1440, viewport.height / 810), 0.85F * viewport.density);
  return std::min({fitted * settings.scale, viewport.width / 790, viewport.height / 580});
}

float slide_scale(Viewport viewport) { return std::min(viewport.width / 900, viewport.height / 640); }

void draw_splitter(const PanelContext& panel, const std::string& name, Rect gap, float& size, Point sense,
                   float least, float most) {
  const Touch touch = panel.ui.touch({name}, gap);
  if (touch.held)
    size = std::clamp(size + touch.drag.x * sense.x + touch.drag.y * sense.y, least, std::max(least, most));
  if (touch.hovered || touch.held) panel.canvas.box(gap.inset(3), panel.theme.accent, 1);
}

void draw_presentation(const PanelContext& panel, Rect area, double time, StageState& stage) {
  area = area.inset(kPanelGap);
  const Rect words = area.cut_bottom(66, kPanelGap);
  draw_stage_panel(panel, area, time, stage);
  panel.canvas.box(words, panel.theme.panel, 8);
  draw_caption(panel, words.inset(24, 5), 20);
  const auto progress =
      static_cast<float>(time / static_cast<double>(std::max<Cycle>(1, panel.frame.last_cycle())));
  panel.canvas.box(Rect{words.x + 8, words.bottom() - 3, words.w - 16, 3}.part(progress), panel.theme.accent,
                   1.5F);
}

void draw_code_column(const PanelContext& panel, Rect area) {
  const float total = area.h;
  const bool roomy = total > 440;
  const float text = panel.desk.document.source.layout(panel.canvas, area.w - 88) + 26 +
                     (panel.frame.errors.empty() ? 0 : 80);
  const float source = std::clamp(text, total * 0.3F, total * (roomy ? 0.5F : 0.6F));
  draw_source(panel, area.cut_top(panel.desk.editing ? std::max(source, total * 0.66F) : source, kPanelGap));
  if (roomy && !panel.desk.editing)
    draw_instructions(panel, area.cut_top(42 + 20 * std::floor((area.h * 0.45F - 42) / 20), kPanelGap));
  draw_notes(panel, area);
}

std::string lesson_title(const Desk& desk) {
  const Tutor& tutor = desk.tutor;
  const std::string_view state = tutor.is_asking()                              ? " · question"
                                 : tutor.task.mark && tutor.task.mark->passed() ? " · solved"
                                 : desk.editing && !tutor.busy()                ? " · editing"
                                                                                : "";
  return fmt::format("{} · step {} of {}{} — Warpwalk", tutor.lesson().title, tutor.step() + 1,
                     tutor.lesson().steps.size(), state);
}

}  // namespace

void Workbench::prepare() {
  if (const Vocabulary vocabulary = desk.vocabulary(); vocabulary != vocabulary_) {
    vocabulary_ = vocabulary;
    typesetter_.set_rewrite([vocabulary](std::string_view text) { return rewrite(text, vocabulary); });
  }
  if (state_.loaded == desk.frame().loaded || !desk.frame().loaded) return;
  state_.loaded = desk.frame().loaded;
  state_.buffers = buffers_of(*state_.loaded);
  state_.what_if = needs_of(*state_.loaded->plan);
  state_.shown_lines = {};
}

void Workbench::draw_panels(const PanelContext& panel, Rect area) {
  Settings& settings = desk.settings;
  const bool low = area.h < 660;
  const float bottom_height = low ? 108 : std::min(settings.bottom_height, area.h * 0.5F);
  Rect bottom = area.cut_bottom(bottom_height, kPanelGap);
  if (!low)
    draw_splitter(panel, "split.bottom", {area.x, area.bottom(), area.w, kPanelGap}, settings.bottom_height,
                  {0, -1}, 150, (area.h + bottom_height) / 2);
  const float width = area.w;
  const bool narrow = width < 1250;
  if (width >= 900 || desk.editing) {
    const Rect column =
        area.cut_left(std::min(settings.left_width, width * (narrow ? 0.32F : 0.45F)), kPanelGap);
    if (narrow && desk.prefers_values && !desk.editing)
      draw_inspector(panel, column);
    else
      draw_code_column(panel, column);
    draw_splitter(panel, "split.left", {area.x - kPanelGap, area.y, kPanelGap, area.h}, settings.left_width,
                  {1, 0}, 280, width * 0.45F);
  }
  const Rect inspector =
      !narrow ? area.cut_right(std::min(settings.right_width, width * 0.3F), kPanelGap) : Rect{};
  draw_stage_panel(panel, area, desk.player.shown_time(), desk.stage);
  if (!inspector.empty()) {
    draw_inspector(panel, inspector);
    draw_splitter(panel, "split.right", {area.right(), area.y, kPanelGap, area.h}, settings.right_width,
                  {-1, 0}, 244, width * 0.3F);
  }
  bottom = panel.ui.panel(bottom).inset(0, -3);
  if (!low) draw_caption(panel, bottom.cut_top(40, 7), 18);
  draw_transport(panel, bottom.cut_left(262, 12).with_height(92));
  if (low) draw_caption(panel, bottom.cut_top(42, 8), 16);
  draw_timeline(panel, bottom);
}

Picture Workbench::draw(Input input, Viewport viewport) {
  const auto needed_in = desk.tick(input.seconds);
  prepare();
  const float scale = desk.presenting && desk.screen.empty()
                          ? slide_scale(viewport) * std::min(desk.settings.scale, 1.3F)
                          : scale_for(viewport, desk.settings);
  Canvas canvas(typesetter_, desk.settings.dark ? dark_theme() : light_theme(), viewport.width,
                viewport.height, scale);
  Ui ui(canvas, memory, std::move(input));
  if (needed_in) ui.redraw_in(*needed_in);
  if (desk.player.moving()) ui.redraw_in();
  const auto frame = desk.player.state().frame;
  const PanelContext panel{ui, canvas, ui.theme, desk, *frame, state_};
  const bool draft = desk.document.is_draft();
  if (desk.document.setup() == nullptr || (!draft && !frame->loaded)) {
    if (!frame->errors.empty())
      canvas.text(canvas.bounds().inset(20), frame->errors.front().cause,
                  {18, ui.theme.muted, Face::Regular, Align::Centre});
    draw_notices(panel);
    if (ui.take_key(Key::Escape)) desk.cancel();
    ui.finish();
    return canvas.finish();
  }

  // Keys belong to an open dialog, and wait for it here so that no panel under it takes them.
  std::vector<KeyPress> held_keys;
  if (desk.dialog != Dialog::None)
    ui.take_keys([&](const KeyPress& press) { return held_keys.push_back(press), true; });
  Rect area = canvas.bounds();
  const auto entry = std::ranges::find(screens(), desk.screen, &ScreenEntry::key);
  if (!desk.presenting) draw_top_bar(panel, area.cut_top(46));
  if (entry != screens().end() && frame->loaded) {
    std::unique_ptr<Screen>& screen = screens_[entry->key];
    if (!screen) screen = entry->make();
    screen->draw(ui, area.inset(kPanelGap), desk);
  } else if (draft) {
    draw_draft(panel, area.inset(kPanelGap));
  } else if (desk.tutor.active()) {
    draw_lesson(panel, area.inset(kPanelGap));
  } else if (desk.presenting) {
    draw_presentation(panel, area, desk.player.shown_time(), desk.stage);
  } else {
    draw_panels(panel, area.inset(kPanelGap));
  }
  draw_spotlight(ui, desk);
  ui.give_keys(std::move(held_keys));
  draw_dialog(panel);
  draw_notices(panel);
  if (desk.dialog == Dialog::None || desk.dialog == Dialog::Buffer) take_shortcuts(ui, desk);
  if (const auto tip = ui.finish()) draw_tip(ui, *tip);
  return canvas.finish();
}

Picture Workbench::draw_slide(Viewport viewport, double time) {
  prepare();
  Canvas canvas(typesetter_, desk.settings.dark ? dark_theme() : light_theme(), viewport.width,
                viewport.height, slide_scale(viewport));
  UiMemory untouched;
  Ui ui(canvas, untouched, {});
  StageState still{.view = desk.stage.view, .camera = desk.stage.camera, .with_buttons = false};
  const PanelContext panel{ui, canvas, ui.theme, desk, desk.frame(), state_};
  const Page* page = desk.tutor.page();
  if (page != nullptr && desk.tutor.lesson().steps[page->step].exhibit != Exhibit::Stage)
    draw_lesson_exhibit(panel, canvas.bounds().inset(kPanelGap), true);
  else
    draw_presentation(panel, canvas.bounds(), time, still);
  return canvas.finish();
}

Picture Workbench::draw_lesson_picture(Viewport viewport) {
  prepare();
  Canvas canvas(typesetter_, desk.settings.dark ? dark_theme() : light_theme(), viewport.width,
                viewport.height, 1);
  UiMemory untouched;
  Ui ui(canvas, untouched, {});
  const bool had_buttons = std::exchange(desk.stage.with_buttons, false);
  draw_lesson_exhibit({ui, canvas, ui.theme, desk, desk.frame(), state_}, canvas.bounds(), true);
  desk.stage.with_buttons = had_buttons;
  return canvas.finish();
}

std::string Workbench::title() const {
  const Frame& frame = desk.frame();
  if (desk.tutor.active() && desk.screen.empty()) return lesson_title(desk);
  if (desk.document.is_draft())
    return fmt::format("{}{} · not run yet — Warpwalk", desk.document.unsaved() ? "*" : "",
                       desk.document.name());
  if (!frame.loaded) return "Warpwalk";
  return fmt::format("{}{} · {} · {} view · {}{} — Warpwalk", desk.document.unsaved() ? "*" : "",
                     source_name(*frame.loaded), frame.preset().name,
                     desk.screen.empty() ? kViewKeys[static_cast<int>(desk.stage.view)] : desk.screen,
                     desk.player.playing() ? "playing" : fmt::format("cycle {}", frame.now),
                     desk.job ? " · exporting " + percent(desk.job->progress) : "");
}

}  // namespace warpwalk
