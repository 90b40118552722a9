#include "app/course/exhibit.h"

#include "app/course/figures_exhibit.h"
#include "app/course/highlights.h"
#include "app/course/listings.h"
#include "app/explore/ladder.h"
#include "app/panels/buffer_view.h"
#include "app/panels/inspector.h"
#include "app/panels/instructions_panel.h"
#include "app/panels/notes_panel.h"
#include "app/panels/occupancy_panel.h"
#include "app/panels/roofline_panel.h"
#include "app/panels/source_panel.h"
#include "app/panels/stage_panel.h"
#include "app/panels/timeline_panel.h"
#include "app/panels/transport.h"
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

void draw_named_buffers(const PanelContext& panel, Rect area, const Page& page, BufferView view) {
  const bool stacks = view == BufferView::Table;
  const Grid grid = stacks ? Grid{area, 1, page.buffers.size(), kExhibitGap}
                           : Grid{area, page.buffers.size(), 1, kExhibitGap};
  for (std::size_t i = 0; i < page.buffers.size(); ++i) {
    const auto data = std::ranges::find(panel.state.buffers, page.buffers[i], &BufferData::name);
    if (data == panel.state.buffers.end()) continue;
    draw_enlarged(panel, grid.cell(i), stacks ? 780 : grid.cell(i).w, 120, [&](Rect room) {
      panel.canvas.region({"lesson.buffer", i}, room);
      draw_buffer(panel, panel.ui.panel(room, buffer_title(*data)), *data, view);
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
  if (exhibit == Exhibit::Buffers) return draw_named_buffers(panel, area, page, step.buffer_view);
  if (exhibit == Exhibit::Occupancy) return in_panel("Occupancy", 470, draw_occupancy);
  if (exhibit == Exhibit::Roofline)
    return in_panel("Roofline", 450, [&](const PanelContext& inner, Rect room) {
      draw_roofline(inner, room, page.roof_points);
    });
  if (exhibit == Exhibit::Timeline) return in_panel("Timeline", 380, draw_timeline);
  draw_stage_panel(panel, area, desk.player.shown_time());
}

void draw_lesson_controls(const PanelContext& panel, Rect area, Exhibit exhibit) {
  const Rect source = area.cut_left(std::max(area.w * 0.485F, std::min(area.w - 300, 420.F)), kExhibitGap);
  panel.canvas.region({"lesson.source"}, source);
  draw_source(panel, source);
  area = panel.ui.panel(area);
  Rect controls = area.cut_bottom(92, 6);
  panel.canvas.region({"lesson.caption"}, area);
  if (!panel.desk.tutor.is_asking()) draw_caption(panel, area, 16);  // It might give the answer away.
  const bool with_timeline = exhibit != Exhibit::Timeline && controls.w > 450;
  const Rect transport = with_timeline ? controls.cut_left(244, 8) : controls.with_width(262);
  panel.canvas.region({"lesson.transport"}, transport);
  draw_transport(panel, transport);
  if (with_timeline) draw_timeline(panel, controls);
}

void draw_task_editor(const PanelContext& panel, Rect area, const Page& page, LessonFit& fit) {
  if (panel.desk.tutor.task.shows_solution)
    draw_listings(panel, area.cut_right(area.w / 2 - 4, kExhibitGap), {&page.solution_listing, 1}, fit);
  Rect bar = panel.ui.panel(area.cut_top(48, kExhibitGap));
  if (panel.ui.button({"task.watch"}, bar.cut_right(116, 8), "Watch it run", Emphasis::Plain,
                      "Leaves the editor (Esc)")) {
    panel.desk.editing = panel.desk.tutor.task.shows_solution = false;
    panel.desk.player.play();
  }
  panel.cropped_text(bar, page.listings.front().launch, {16, panel.theme.muted});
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

void draw_ladder_exhibit(const PanelContext& panel, Rect area) {
  panel.canvas.box(area, panel.theme.panel, 8);
  draw_enlarged(panel, area.with_height(std::min(area.h, area.w * 0.56F)), 740, 380, [&](Rect room) {
    if (const Concept* entry =
            draw_ladder(panel.ui, room, panel.frame.preset(), panel.desk.vocabulary(), nullptr))
      panel.desk.look_up(entry->id);
  });
}

// Draws what stands around the exhibit, and leaves `area` as its room.
void draw_surroundings(const PanelContext& panel, Rect& area, Aside aside, Exhibit exhibit, Framing framing) {
  if (framing == Framing::WithControls)
    draw_lesson_controls(panel, area.cut_bottom(std::clamp(area.h - 520, 168.F, 250.F), kExhibitGap),
                         exhibit);
  else if (exhibit == Exhibit::Stage && !panel.desk.tutor.is_asking())
    draw_caption(panel, panel.ui.panel(area.cut_bottom(64, kExhibitGap)).inset(0, -4), 17);
  if (aside != Aside::None && area.w > 900) draw_aside(panel, area.cut_right(252, kExhibitGap), aside);
}

// Whether the picture has come to rest just as the step means it.
bool shows_steps_moment(const PanelContext& panel, const Page& page, const LessonStep& step) {
  const Desk& desk = panel.desk;
  return !desk.tutor.busy() && !desk.player.playing() && desk.stage.travel >= 1 &&
         desk.stage.view == step.view && panel.frame.now == page.moment->cycle &&
         desk.stage.camera.zoom == static_cast<float>(step.camera[0]);
}

}  // namespace

void draw_exhibit(const PanelContext& panel, Rect area, Framing framing, LessonFit& fit) {
  const Desk& desk = panel.desk;
  const Tutor& tutor = desk.tutor;
  if (tutor.page() == nullptr) return panel.canvas.box(area, panel.theme.panel, 8);
  const Page& page = *tutor.page();
  const LessonStep& step = tutor.lesson().steps[page.step];
  if (tutor.is_asking() && step.question->covers) return draw_listings(panel, area, page.listings, fit);
  if (!page.moment && step.exhibit != Exhibit::Figures) draw_refusal(panel, area, page.refusal);
  if (tutor.at_task() && (framing == Framing::Alone || !page.moment)) {
    const Listing& listing = tutor.task.shows_solution ? page.solution_listing : page.listings.front();
    return draw_listings(panel, area, {&listing, 1}, fit);
  }
  if (tutor.at_task() && (desk.editing || tutor.task.shows_solution))
    return draw_task_editor(panel, area, page, fit);

  // Choosing another view in the top bar brings the stage back.
  const Exhibit exhibit = page.moment && desk.stage.view != step.view ? Exhibit::Stage : step.exhibit;
  if (exhibit == Exhibit::Figures) return draw_figures(panel, area, page, fit);
  if (exhibit == Exhibit::Code || !page.moment) return draw_listings(panel, area, page.listings, fit);
  if (exhibit == Exhibit::Ladder) {
    draw_ladder_exhibit(panel, area);
  } else {
    draw_surroundings(panel, area, step.aside, exhibit, framing);
    draw_main_exhibit(panel, area, page, step, exhibit);
  }
  if (shows_steps_moment(panel, page, step)) draw_highlights(panel, area, step, fit);
}

}  // namespace warpwalk
