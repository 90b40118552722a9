#include "app/course/exhibit.h"

#include "app/course/figures_exhibit.h"
#include "app/course/highlights.h"
#include "app/course/listings.h"
#include "app/course/task_exhibit.h"
#include "app/glossary_screen/hardware_levels.h"
#include "app/panels/buffer_view.h"
#include "app/panels/panel_frame.h"
#include "app/panels/roofline_panel.h"
#include "app/panels/source_panel.h"
#include "app/panels/stage_panel.h"
#include "app/panels/timeline_panel.h"
#include "app/panels/transport.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr float kExhibitGap = 8;

void draw_named_buffers(const PanelContext& panel, Rect area, const Page& page, BufferView view) {
  const bool stacks = view == BufferView::Table;
  const Grid grid = stacks ? Grid{area, 1, page.buffers.size(), kExhibitGap}
                           : Grid{area, page.buffers.size(), 1, kExhibitGap};
  for (std::size_t i = 0; i < page.buffers.size(); ++i) {
    const auto data = std::ranges::find(panel.memory.buffers, page.buffers[i], &BufferData::name);
    if (data == panel.memory.buffers.end()) continue;
    panel.enlarged(grid.cell(i), stacks ? 780 : grid.cell(i).w, 120, [&](Rect room) {
      panel.canvas.region({"lesson.buffer", i}, room);
      draw_buffer(panel, panel.ui.panel(room, buffer_title(*data)), *data, view);
    });
  }
}

void draw_aside(const PanelContext& panel, Rect area, Aside aside) {
  panel.canvas.region({"lesson.beside"}, area);
  constexpr std::pair<Aside, std::string_view> kKeys[] = {{Aside::Instructions, "instructions"},
                                                          {Aside::Findings, "findings"},
                                                          {Aside::Occupancy, "occupancy"},
                                                          {Aside::Roofline, "roofline"}};
  const auto* named = std::ranges::find(kKeys, aside, &std::pair<Aside, std::string_view>::first);
  draw_panel(panel, *find_panel(named == std::end(kKeys) ? "values" : named->second), area, Closable::No);
}

void draw_main_exhibit(const PanelContext& panel, Rect area, const Page& page, const LessonStep& step,
                       Exhibit exhibit) {
  const auto in_panel = [&](std::string_view title, float height,
                            const std::function<void(const PanelContext&, Rect)>& draw) {
    panel.enlarged(area, 480, height, [&](Rect room) { draw(panel, panel.ui.panel(room, title)); });
  };
  if (exhibit == Exhibit::Buffers) return draw_named_buffers(panel, area, page, step.buffer_view);
  if (exhibit == Exhibit::Occupancy)
    return in_panel("Occupancy", 470,
                    [](const PanelContext& inner, Rect room) { draw_occupancy_panel(inner, {}, room); });
  if (exhibit == Exhibit::Roofline)
    return in_panel("Roofline", 450, [&](const PanelContext& inner, Rect room) {
      draw_roofline(inner, room, page.roof_points);
    });
  if (exhibit == Exhibit::Timeline) return in_panel("Timeline", 380, draw_timeline);
  draw_stage_panel(panel, area, panel.state.player().shown_time());
}

void draw_lesson_controls(const PanelContext& panel, Rect area, Exhibit exhibit) {
  const Rect source = area.cut_left(std::max(area.w * 0.485F, std::min(area.w - 300, 420.F)), kExhibitGap);
  panel.canvas.region({"lesson.source"}, source);
  draw_source(panel, source);
  area = panel.ui.panel(area);
  Rect controls = area.cut_bottom(92, gap::kSnug);
  panel.canvas.region({"lesson.caption"}, area);
  if (!panel.state.tutor().is_asking()) draw_caption(panel, area, 16);  // It might give the answer away.
  const bool with_timeline = exhibit != Exhibit::Timeline && controls.w > 450;
  const Rect transport = with_timeline ? controls.cut_left(244, gap::kUsual) : controls.with_width(262);
  panel.canvas.region({"lesson.transport"}, transport);
  draw_transport(panel, transport);
  if (with_timeline) draw_timeline(panel, controls);
}

void draw_refusal(const PanelContext& panel, Rect& area, const std::string& refusal) {
  const TextStyle style{font::kTitle};
  const std::string text = capitalised(refusal);
  Rect card = area.cut_top(panel.canvas.paragraph_height(area.w - 48, text, style) + 66, kExhibitGap);
  panel.canvas.card(card, panel.theme.tint(panel.theme.bad, 0.13F), panel.theme.bad, corner::kPanel);
  card = card.inset(gap::kBroad, gap::kWide);
  panel.canvas.text(card.cut_top(tall::kControl, gap::kSnug), "This launch is refused",
                    {font::kTitle, panel.theme.bad, Face::Bold});
  panel.canvas.paragraph(card, text, style);
}

void draw_levels_exhibit(const PanelContext& panel, Rect area) {
  panel.canvas.box(area, panel.theme.panel, corner::kPanel);
  panel.enlarged(area.with_height(std::min(area.h, area.w * 0.56F)), 740, 380, [&](Rect room) {
    if (const Concept* entry =
            draw_hardware_levels(panel.ui, room, panel.frame.preset(), panel.state.vocabulary(), nullptr))
      panel.ask(action::ShowScreen{screen::Glossary{entry->id}});
  });
}

// Draws what stands around the exhibit, and leaves `area` as its room.
void draw_surroundings(const PanelContext& panel, Rect& area, Aside aside, Exhibit exhibit, Framing framing) {
  if (framing == Framing::WithControls)
    draw_lesson_controls(panel, area.cut_bottom(std::clamp(area.h - 520, 168.F, 250.F), kExhibitGap),
                         exhibit);
  else if (exhibit == Exhibit::Stage && !panel.state.tutor().is_asking())
    draw_caption(panel, panel.ui.panel(area.cut_bottom(64, kExhibitGap)).inset(0, -gap::kTight), 17);
  if (aside != Aside::None && area.w > 900) draw_aside(panel, area.cut_right(252, kExhibitGap), aside);
}

// Whether the picture has come to rest just as the step means it.
bool shows_steps_moment(const PanelContext& panel, const Page& page, const LessonStep& step) {
  const AppState& state = panel.state;
  return !state.tutor().busy() && !state.player().playing() && panel.memory.stage.state.travel >= 1 &&
         state.look().view == step.view && panel.frame.now == page.moment->cycle &&
         state.look().camera.zoom == static_cast<float>(step.camera[0]);
}

// Choosing another view in the top bar brings the stage back.
Exhibit shown_exhibit(const AppState& state, const Page& page, const LessonStep& step) {
  return page.moment && (state.tutor().stage_is_asked_for || state.look().view != step.view) ? Exhibit::Stage
                                                                                             : step.exhibit;
}

}  // namespace

bool exhibit_replaces_stage(const AppState& state) {
  const Tutor& tutor = state.tutor();
  if (!tutor.active() || tutor.page() == nullptr) return false;
  const Page& page = *tutor.page();
  const LessonStep& step = tutor.lesson().steps[page.step];
  return !page.moment || (tutor.is_asking() && step.question->covers) ||
         (tutor.at_task() && (state.is_editing() || tutor.task.shows_solution)) ||
         shown_exhibit(state, page, step) != Exhibit::Stage;
}

void draw_exhibit(const PanelContext& panel, Rect area, Framing framing, LessonFit& fit) {
  const AppState& state = panel.state;
  const Tutor& tutor = state.tutor();
  if (tutor.page() == nullptr) return panel.canvas.box(area, panel.theme.panel, corner::kPanel);
  const Page& page = *tutor.page();
  const LessonStep& step = tutor.lesson().steps[page.step];
  if (tutor.is_asking() && step.question->covers) return draw_listings(panel, area, page.listings, fit);
  if (!page.moment && step.exhibit != Exhibit::Figures) draw_refusal(panel, area, page.refusal);
  if (tutor.at_task()) {
    const bool is_editable = framing != Framing::Alone && page.moment;
    if (!is_editable || state.is_editing() || tutor.task.shows_solution)
      return draw_task(panel, area, page, is_editable, fit);
    draw_way_back(panel, area);
  }

  const Exhibit exhibit = shown_exhibit(state, page, step);
  if (exhibit == Exhibit::Figures) return draw_figures(panel, area, page, fit);
  if (exhibit == Exhibit::Code || !page.moment) return draw_listings(panel, area, page.listings, fit);
  if (exhibit == Exhibit::HardwareLevels) {
    draw_levels_exhibit(panel, area);
  } else {
    draw_surroundings(panel, area, step.aside, exhibit, framing);
    draw_main_exhibit(panel, area, page, step, exhibit);
  }
  if (shows_steps_moment(panel, page, step)) draw_highlights(panel, area, step, fit);
}

}  // namespace warpwalk
