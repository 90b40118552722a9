#include "app/main_window/main_window.h"

#include "app/glossary_screen/show_me.h"
#include "app/lecture/slide.h"
#include "app/main_window/dialogs.h"
#include "app/main_window/notices.h"
#include "app/main_window/panel_layout.h"
#include "app/main_window/shortcuts.h"
#include "app/main_window/tip_card.h"
#include "app/main_window/top_bar.h"
#include "app/panels/draft_panel.h"
#include "app/panels/occupancy_panel.h"
#include "app/panels/transport.h"

namespace warpwalk {
namespace {

float slide_scale(Viewport viewport) { return std::min(viewport.width / 900, viewport.height / 640); }

bool is_on_slides(const AppState& state) {
  return state.presenting() && (state.shows<screen::Run>() || state.talk().scripted() != nullptr);
}

// The layout is designed for 1440 by 810 units. A small window drops panels rather than shrink text further.
float window_scale(Viewport viewport, const AppState& state) {
  if (state.is_embedded()) return std::max(slide_scale(viewport), 0.8F * viewport.density);
  if (is_on_slides(state)) return slide_scale(viewport) * std::min(state.settings().scale, 1.3F);
  const float fitted =
      std::max(std::min(viewport.width / 1440, viewport.height / 810), 0.85F * viewport.density);
  return std::min({fitted * state.settings().scale, viewport.width / 790, viewport.height / 580});
}

// While the first file compiles, or after it has failed.
void draw_empty_window(const PanelContext& panel) {
  if (!panel.frame.errors.empty())
    panel.canvas.text(panel.canvas.bounds().inset(gap::kBroad), panel.frame.errors.front().cause,
                      {font::kTitle, panel.theme.muted, Face::Regular, Align::Centre});
  draw_notices(panel);
  if (panel.ui.take_key(Key::Escape)) panel.ask(action::Cancel{});
}

}  // namespace

Canvas MainWindow::begin_picture(Viewport viewport, float scale) {
  if (const Vocabulary vocabulary = state.vocabulary(); vocabulary != vocabulary_) {
    vocabulary_ = vocabulary;
    typesetter_.set_rewrite([vocabulary](std::string_view text) { return rewrite(text, vocabulary); });
  }
  if (const auto& loaded = state.frame().loaded; loaded && loaded != memory_.loaded) {
    memory_.loaded = loaded;
    memory_.buffers = buffers_of(*loaded);
    memory_.what_if = needs_of(*loaded->plan);
    memory_.shown_current_line = memory_.shown_selected_line = 0;
  }
  return {typesetter_, state.settings().dark ? dark_theme() : light_theme(), viewport.width, viewport.height,
          scale};
}

void MainWindow::draw_run(const PanelContext& panel, Rect area) {
  if (state.document().is_draft())
    draw_draft(panel, area);
  else if (state.tutor().active())
    lesson_view_.draw(panel, area);
  else if (state.presenting())
    warpwalk::draw_slide(panel, area, state.player().shown_time(), compare_);
  else
    draw_panels(panel, area);
}

void MainWindow::draw_screen(const PanelContext& panel, Rect area) {
  // An editor that has been covered takes the keys again when it comes back.
  if (!state.shows<screen::Run>() || (state.presenting() && !state.is_editing())) memory_.was_editing = false;
  if (!panel.frame.loaded) return draw_run(panel, area);
  if (is_covered_by_step(state) || (is_on_slides(state) && state.shows<screen::Compare>()))
    return warpwalk::draw_slide(panel, area, state.player().shown_time(), compare_);
  const auto draw_course = [&](screen::Course) {
    (course_ ? *course_ : course_.emplace(state.wake())).draw(panel, area);
  };
  std::visit(Overloads{[&](screen::Run) { draw_run(panel, area); }, draw_course,
                       [&](screen::Compare) { compare_.draw(panel, area); },
                       [&](const screen::Glossary& wanted) { glossary_.draw(panel, area, wanted); }},
             state.screen());
}

void MainWindow::draw_embedded(const PanelContext& panel) {
  Rect area = panel.canvas.bounds().inset(gap::kUsual);
  draw_transport_row(panel, panel.ui.panel(area.cut_bottom(tall::kControl + 2 * gap::kUsual, gap::kUsual))
                                .with_height(tall::kControl));
  warpwalk::draw_slide(panel, area, state.player().shown_time(), compare_);
  draw_notices(panel);
  take_shortcuts(panel);
}

void MainWindow::draw_window(const PanelContext& panel) {
  constexpr float kTopBar = 46;
  Ui& ui = panel.ui;
  // Keys belong to an open dialog, and a clicker's to the talk. They wait here so that no panel takes them.
  std::vector<KeyPress> held_keys;
  ui.take_keys([&](const KeyPress& press) {
    const bool turns_talk = (press.key == Key::PageDown || press.key == Key::PageUp) && state.presenting() &&
                            state.talk().active() && !state.tutor().active();
    if (state.dialog() == Dialog::None && !turns_talk) return false;
    held_keys.push_back(press);
    return true;
  });
  Rect area = panel.canvas.bounds();
  if (!state.presenting()) draw_top_bar(panel, area.cut_top(kTopBar));
  area = area.inset(gap::kUsual);
  const bool has_strip = state.talk().active() && !state.presenting() && !state.document().is_draft();
  const Rect strip = has_strip ? area.cut_bottom(TalkStrip::kHeight, gap::kUsual) : Rect{};
  draw_screen(panel, area);
  if (has_strip) strip_.draw(panel, strip, step_pictures_);
  draw_pointing(panel);
  presenter_tools_.draw(panel);
  ui.give_keys(held_keys);
  draw_dialog(panel, chooser_);
  draw_notices(panel);
  if (state.dialog() == Dialog::None || state.dialog() == Dialog::Buffer) take_shortcuts(panel);
}

Picture MainWindow::draw_once(const Input& input, Viewport viewport, std::vector<Action>& actions) {
  const StageState& stage = memory_.stage.state;
  const auto needed_in = state.tick(
      input.seconds, stage.shown == View::Data || (stage.leaving == View::Data && stage.travel < 1));
  Canvas canvas = begin_picture(viewport, window_scale(viewport, state));
  Ui ui(canvas, ui_memory_, input);
  if (needed_in) ui.redraw_in(*needed_in);
  if (state.player().moving()) ui.redraw_in();
  const PanelContext panel{ui, canvas, ui.theme, state, state.frame(), memory_, actions};
  if (state.is_embedded() && state.frame().loaded)
    draw_embedded(panel);
  else if (state.document().setup() != nullptr && (state.document().is_draft() || state.frame().loaded))
    draw_window(panel);
  else
    draw_empty_window(panel);
  if (const auto tip = ui.finish()) draw_tip(ui, *tip);
  return canvas.finish();
}

Picture MainWindow::draw(Input input, Viewport viewport) {
  constexpr int kMostPasses = 3;
  for (int pass = 1;; ++pass) {
    std::vector<Action> actions;
    Picture picture = draw_once(input, viewport, actions);
    for (const Action& action : actions) state.apply(action);
    if (actions.empty() && !input.has_events()) return picture;
    ui_memory_.redraw_at = input.seconds;
    if (pass == kMostPasses) return picture;
    input = input.without_events();
  }
}

// With no input, and none of the buttons that the stage has in a window.
Picture MainWindow::draw_still(Viewport viewport, float scale,
                               const std::function<void(const PanelContext&)>& draw) {
  constexpr int kMostPasses = 4;  // Panes and tables take more than one to find their size.
  PlacedStage live = std::exchange(memory_.stage, memory_.stage.for_a_still());
  UiMemory untouched;
  Picture picture;
  for (int pass = 0; pass < kMostPasses && (pass == 0 || untouched.redraw_at); ++pass) {
    Canvas canvas = begin_picture(viewport, scale);
    Ui ui(canvas, untouched, {});
    std::vector<Action> unheeded;
    draw({ui, canvas, ui.theme, state, state.frame(), memory_, unheeded});
    picture = canvas.finish();
  }
  memory_.stage = std::move(live);
  return picture;
}

Picture MainWindow::draw_slide(Viewport viewport, double time) {
  return draw_still(viewport, slide_scale(viewport), [&](const PanelContext& panel) {
    const Rect area = panel.canvas.bounds().inset(gap::kUsual);
    const Page* page = state.tutor().page();
    if (page != nullptr &&
        (state.tutor().is_asking() || state.tutor().lesson().steps[page->step].exhibit != Exhibit::Stage))
      lesson_view_.draw_exhibit_alone(panel, area);
    else
      warpwalk::draw_slide(panel, area, time, compare_);
  });
}

Picture MainWindow::draw_lesson_page(Viewport viewport) {
  return draw_still(viewport, slide_scale(viewport), [&](const PanelContext& panel) {
    lesson_view_.draw(panel, panel.canvas.bounds().inset(gap::kUsual));
  });
}

Picture MainWindow::draw_lesson_picture(Viewport viewport) {
  return draw_still(viewport, 1, [&](const PanelContext& panel) {
    lesson_view_.draw_exhibit_alone(panel, panel.canvas.bounds());
  });
}

Picture MainWindow::draw_notes(Viewport viewport, const LectureClock& clock) {
  Canvas canvas = begin_picture(viewport, std::min(viewport.width / 960, viewport.height / 540));
  draw_notes_page(canvas, state, step_pictures_, clock);
  return canvas.finish();
}

}  // namespace warpwalk
