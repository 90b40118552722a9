// What a step shows beside its text: the stage or another exhibit, over the source and the transport.
#include <utility>

#include "app/course/lesson_view.h"
#include "app/explore/glossary_screen.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr float kExhibitGap = 8;

// Draws a panel that was made for `width` by `height` units as large as the area allows.
void draw_enlarged(const PanelContext& panel, Rect area, float width, float height,
                   const std::function<void(Rect)>& draw) {
  const float zoom = std::clamp(std::min(area.w / width, area.h / height), 1.F, 1.7F);
  const auto placed = panel.canvas.transformed({area.x, area.y}, zoom);
  draw({0, 0, area.w / zoom, area.h / zoom});
}

void draw_named_buffers(const PanelContext& panel, Rect area, const Page& page, int way) {
  const Grid grid = way == 0 ? Grid{area, 1, page.buffers.size(), kExhibitGap}
                             : Grid{area, page.buffers.size(), 1, kExhibitGap};
  for (std::size_t i = 0; i < page.buffers.size(); ++i) {
    const auto data = std::ranges::find(panel.state.buffers, page.buffers[i], &BufferData::name);
    if (data == panel.state.buffers.end()) continue;
    draw_enlarged(panel, grid.cell(i), way == 0 ? 780 : grid.cell(i).w, 120, [&](Rect room) {
      panel.canvas.region({"lesson.buffer", i}, room);
      draw_buffer(panel, panel.ui.panel(room, fmt::format("`{}`   `{}`", data->name, data->type)), *data,
                  way);
    });
  }
}

void draw_aside(const PanelContext& panel, Rect area, Aside aside) {
  panel.canvas.region({"lesson.beside"}, area);
  if (aside == Aside::Instructions) return draw_instructions(panel, area);
  if (aside == Aside::Findings) return draw_notes(panel, area);
  draw_inspector(panel, area);
}

void draw_main_exhibit(const PanelContext& panel, Rect area, const Page& page, const LessonStep& step,
                       Exhibit exhibit) {
  Desk& desk = panel.desk;
  const auto in_panel = [&](std::string_view title, float height,
                            const std::function<void(const PanelContext&, Rect)>& draw) {
    draw_enlarged(panel, area, 480, height, [&](Rect room) { draw(panel, panel.ui.panel(room, title)); });
  };
  if (exhibit == Exhibit::Buffers) return draw_named_buffers(panel, area, page, step.buffer_way);
  if (exhibit == Exhibit::Occupancy) return in_panel("Occupancy", 470, draw_occupancy);
  if (exhibit == Exhibit::Roofline)
    return in_panel("Roofline", 450, [&](const PanelContext& inner, Rect room) {
      draw_roofline(inner, room, page.roof_points);
    });
  if (exhibit == Exhibit::Timeline) return in_panel("Timeline", 380, draw_timeline);
  draw_stage_panel(panel, area, desk.player.shown_time(), desk.stage);
}

void draw_lesson_controls(const PanelContext& panel, Rect area, bool with_timeline) {
  const Rect source = area.cut_left(std::max(area.w * 0.485F, std::min(area.w - 300, 420.F)), kExhibitGap);
  panel.canvas.region({"lesson.source"}, source);
  draw_source(panel, source);
  area = panel.ui.panel(area);
  Rect controls = area.cut_bottom(92, 6);
  panel.canvas.region({"lesson.caption"}, area);
  if (!panel.desk.tutor.is_asking()) draw_caption(panel, area, 16);  // It might give the answer away.
  with_timeline &= controls.w > 450;
  const Rect transport = with_timeline ? controls.cut_left(244, 8) : controls.with_width(262);
  panel.canvas.region({"lesson.transport"}, transport);
  draw_transport(panel, transport);
  if (with_timeline) draw_timeline(panel, controls);
}

void draw_task_editor(const PanelContext& panel, Rect area, const Page& page) {
  if (panel.desk.tutor.task.shows_solution)
    draw_listings(panel, area.cut_right(area.w / 2 - 4, kExhibitGap), {&page.solution_listing, 1});
  Rect bar = panel.ui.panel(area.cut_top(48, kExhibitGap));
  if (panel.ui.button({"task.watch"}, bar.cut_right(116, 8), "Watch it run", Emphasis::Plain,
                      "Leaves the editor (Esc)")) {
    panel.desk.editing = panel.desk.tutor.task.shows_solution = false;
    panel.desk.player.play();
  }
  {
    const auto clip = panel.canvas.cropped(bar);
    panel.canvas.text(bar, page.listings.front().launch, {16, panel.theme.muted});
  }
  draw_enlarged(panel, area, 600, 480, [&](Rect room) { draw_source(panel, room); });
}

void draw_refusal(const PanelContext& panel, Rect& area, const std::string& refusal) {
  const TextStyle style{18};
  const std::string text = capitalised(refusal);
  Rect card = area.cut_top(panel.canvas.paragraph_height(area.w - 48, text, style) + 66, kExhibitGap);
  panel.canvas.card(card, panel.theme.tint(panel.theme.bad, 0.13F), panel.theme.bad, 8);
  card = card.inset(24, 14);
  panel.canvas.text(card.cut_top(28, 6), "This launch is refused", {20, panel.theme.bad, Face::Bold});
  panel.canvas.paragraph(card, text, style);
}

// A step chooses its side panel's tab once, and the learner may then choose another.
void open_aside(const PanelContext& panel, const LessonStep& step) {
  if (std::exchange(panel.state.lesson.shown_step, &step) == &step) return;
  panel.state.inspector_tab = step.aside == Aside::Occupancy ? 1 : step.aside == Aside::Roofline ? 2 : 0;
  if (step.aside == Aside::Findings) panel.state.notes_tab = 1;
  panel.state.timeline_of_chip.reset();
}

}  // namespace

void draw_lesson_exhibit(const PanelContext& panel, Rect area, bool alone) {
  Desk& desk = panel.desk;
  const Tutor& tutor = desk.tutor;
  panel.state.lesson.missing_parts.clear();
  panel.state.lesson.code_overflows = false;
  if (tutor.page() == nullptr) return panel.canvas.box(area, panel.theme.panel, 8);
  const Page& page = *tutor.page();
  const LessonStep& step = tutor.lesson().steps[page.step];
  open_aside(panel, step);
  if (tutor.is_asking() && step.question->covers) return draw_listings(panel, area, page.listings);
  if (!page.moment && step.exhibit != Exhibit::Figures) draw_refusal(panel, area, page.refusal);
  if (tutor.at_task() && (alone || !page.moment))
    return draw_listings(panel, area,
                         {tutor.task.shows_solution ? &page.solution_listing : page.listings.data(), 1});
  if (tutor.at_task() && (desk.editing || tutor.task.shows_solution))
    return draw_task_editor(panel, area, page);
  // Choosing another view in the top bar brings the stage back.
  const Exhibit exhibit = page.moment && desk.stage.view != step.view ? Exhibit::Stage : step.exhibit;
  if (exhibit == Exhibit::Figures) return draw_lesson_figures(panel, area, page);
  if (exhibit == Exhibit::Code || !page.moment) return draw_listings(panel, area, page.listings);

  if (exhibit == Exhibit::Ladder) {
    panel.canvas.box(area, panel.theme.panel, 8);
    draw_enlarged(panel, area.with_height(std::min(area.h, area.w * 0.56F)), 740, 380, [&](Rect room) {
      if (const Concept* entry =
              draw_ladder(panel.ui, room, panel.frame.preset(), desk.vocabulary(), nullptr))
        std::tie(desk.topic, desk.screen) = std::pair(entry->id, "glossary");
    });
  } else {
    if (!alone)
      draw_lesson_controls(panel, area.cut_bottom(std::clamp(area.h - 520, 168.F, 250.F), kExhibitGap),
                           exhibit != Exhibit::Timeline);
    if (alone && exhibit == Exhibit::Stage && !tutor.is_asking())
      draw_caption(panel, panel.ui.panel(area.cut_bottom(64, kExhibitGap)).inset(0, -4), 17);
    if (step.aside != Aside::None && area.w > 900)
      draw_aside(panel, area.cut_right(252, kExhibitGap), step.aside);
    draw_main_exhibit(panel, area, page, step, exhibit);
  }

  const bool at_rest = !tutor.busy() && !desk.player.playing() && desk.stage.travel >= 1 &&
                       desk.stage.view == step.view && panel.frame.now == page.moment->cycle &&
                       desk.stage.camera.zoom == static_cast<float>(step.camera[0]);
  if (at_rest) draw_highlights(panel, area, step);
}

}  // namespace warpwalk
