// The right-hand panel: the selected warp's variables lane by lane, the buffers, and the figures so far.
#include "app/panels/panels.h"
#include "core/base/phrases.h"

namespace warpwalk {
namespace {

constexpr float kVariableRow = 19;

bool is_uniform(const VariableState& variable, LaneMask alive) {
  const bool is_pointer = variable.type->kind == DataType::Kind::Pointer;
  if ((variable.waiting.any() && !is_pointer) || (alive - variable.known).any()) return false;
  for (const unsigned lane : variable.known)
    if (variable.values[lane] != variable.values[variable.known.lowest()]) return false;
  return true;
}

void draw_lane_table(const PanelContext& panel, Rect area, std::span<const VariableState* const> columns) {
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Frame& frame = panel.frame;
  const WarpState& warp = frame.warp(frame.selection.seat);
  const auto cell_of = [&](Rect row, std::size_t column) {
    row.cut_left(36);
    return row.column(column, std::max<std::size_t>(columns.size(), 2), 6);
  };
  const Rect heading = area.cut_top(kVariableRow, 1);
  {
    const auto clip = canvas.cropped(heading);
    canvas.text(heading, "lane", {12, theme.muted});
    for (std::size_t i = 0; i < columns.size(); ++i)
      canvas.text(cell_of(heading, i), columns[i]->name, {12.5F, theme.accent, Face::MonoBold, Align::Right});
  }
  area.h = std::max(1.F, std::floor(area.h / kVariableRow)) * kVariableRow;
  if (frame.selection.lane && frame.selection.lane != panel.state.shown_lane)
    panel.ui.reveal("variables", area, kVariableRow * static_cast<float>(*frame.selection.lane),
                    kVariableRow);
  panel.state.shown_lane = frame.selection.lane;
  const float offset =
      std::round(panel.ui.scroll("variables", area, kVariableRow * static_cast<float>(warp.present.count())) /
                 kVariableRow) *
      kVariableRow;
  const auto clip = canvas.cropped(area.inset(-6, 0));
  for (const unsigned lane : warp.present) {
    const Rect row{area.x, area.y + kVariableRow * static_cast<float>(lane) - offset, area.w, kVariableRow};
    if (!canvas.visible(row)) continue;
    const Touch touch = panel.ui.touch({"variables", lane}, row);
    if (frame.selection.lane == lane || touch.hovered)
      canvas.box(row.inset(-5, 0), touch.hovered ? theme.raised : theme.tint(theme.accent, 0.2F), 4);
    if (touch.clicked) {
      Selection selection = frame.selection;
      selection.lane = selection.lane == lane ? std::nullopt : std::optional(lane);
      panel.select(selection);
    }
    canvas.text(row, std::to_string(lane), {12.5F, theme.muted, Face::Mono});
    if (!warp.active.has(lane))
      canvas.icon(warp.alive.has(lane) ? Icon::Pause : Icon::Check, {row.x + 26, row.centre().y}, 7,
                  theme.faint);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const VariableState& variable = *columns[i];
      const Rect cell = cell_of(row, i);
      const bool waits = variable.waiting.has(lane);
      const std::string text = !variable.known.has(lane) ? "·"
                               : waits                   ? "waiting"
                                       : value_text(frame, *variable.type, variable.values[lane],
                                                    static_cast<unsigned>(cell.w / 7.5F));
      canvas.text(cell, text,
                  {12.5F,
                   waits                   ? theme.warning
                   : warp.active.has(lane) ? theme.text
                                           : theme.muted,
                   Face::Mono, Align::Right});
    }
  }
}

void draw_variables(const PanelContext& panel, Rect area) {
  const Frame& frame = panel.frame;
  const Seat seat = frame.selection.seat;
  Rect heading = area.cut_top(22, 2);
  if (!frame.block) {
    const auto clip = panel.canvas.cropped(area);
    panel.canvas.text(heading, "Variables", {13.5F, {}, Face::Bold});
    panel.canvas.paragraph(
        area,
        frame.now == 0
            ? "Once a warp starts, each lane's variables show here. Press Space to play, or → to step."
        : frame.ended() ? "The run is over. Step back to see each lane's variables."
                        : "The selected place holds no block. Click a warp to see each lane's variables.",
        {13, panel.theme.muted});
    return;
  }
  VariableState index{"threadIdx.x", scalar_type(Scalar::U32), frame.warp(seat).present};
  for (const unsigned lane : index.known)
    index.values[lane] = frame.plan().thread_positions[seat.warp * frame.plan().warp_width + lane].x;
  std::vector<const VariableState*> varying;
  std::string uniform;
  for (const VariableState& variable : frame.variables) {
    if (!is_uniform(variable, frame.warp(seat).alive))
      varying.push_back(&variable);
    else if (variable.type->kind == DataType::Kind::Scalar)
      uniform += fmt::format("{}\u00a0=\u00a0{}  ", variable.name,
                             value_text(frame, *variable.type, variable.values[variable.known.lowest()]));
  }
  if (varying.size() < 2) varying.insert(varying.begin(), &index);
  // The latest variables are the likeliest to matter, so the first page holds those.
  const auto each = static_cast<std::size_t>(std::max(2.F, (area.w - 36) / 60));
  const std::size_t pages = divide_up(varying.size(), each);
  std::size_t& page = panel.state.variable_page;
  if (pages > 1 && panel.link({"variables.more"}, heading, "More", "The other variables")) ++page;
  page %= pages;
  const std::size_t end = varying.size() - page * each;
  const std::string warp = fmt::format("Warp {}", seat.warp);
  panel.canvas.text_if_fits(heading,
                            {fmt::format("Block {} · {}", frame.block->number, warp),
                             fmt::format("B{} · {}", frame.block->number, warp), warp},
                            {13.5F, {}, Face::Bold});
  if (!uniform.empty()) {
    const TextStyle style{12, panel.theme.muted, Face::Mono};
    uniform.resize(uniform.size() - 2);
    const Rect place = area.cut_top(std::min(panel.canvas.paragraph_height(area.w, uniform, style), 35.F), 2);
    panel.ui.scrolling("uniform", place,
                       [&](Rect room) { return panel.canvas.paragraph(room, uniform, style); });
    panel.ui.explain({"uniform"}, place, {"These are the same in every lane."});
  }
  draw_lane_table(panel, area, std::span(varying).first(end).last(std::min(end, each)));
}

void draw_meters(const PanelContext& panel, Rect area) {
  using enum Counter;
  const Counters& counters = panel.frame.counters;
  const Theme& theme = panel.theme;
  const auto ratio = [](std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? -1 : static_cast<double>(part) / static_cast<double>(whole);
  };
  const struct {
    std::string_view label, term;
    double share;
    Color color;
  } meters[] = {
      {"Bytes used of moved", "coalescing",
       ratio(counters[GlobalLoadBytesUsed] + counters[GlobalStoreBytesUsed],
             counters[GlobalLoadBytes] + counters[GlobalStoreBytes]),
       theme.warning},
      {"Active lanes", "divergence",
       ratio(counters[ThreadInstructions], counters[WarpInstructions] * panel.frame.plan().warp_width),
       theme.good},
      {"Occupancy", "occupancy", panel.frame.now == 0 ? -1 : panel.frame.achieved_occupancy, theme.accent},
  };
  for (std::size_t i = 0; i < std::size(meters); ++i) {
    Rect row = area.row(i, std::size(meters), 7);
    panel.ui.explain({"meter", i}, row,
                     {"Over the whole chip, up to this cycle.", std::string(meters[i].term)});
    panel.ui.meter(row.cut_bottom(5, 2), static_cast<float>(meters[i].share), meters[i].color);
    panel.canvas.text(row.cut_right(42), meters[i].share < 0 ? "–" : percent(meters[i].share),
                      {13, {}, Face::Bold, Align::Right});
    panel.canvas.text(row, meters[i].label, {13});
  }
}

}  // namespace

void draw_inspector(const PanelContext& panel, Rect area) {
  Rect header;
  area = panel.ui.panel(area, "", &header);
  area.cut_top(4);
  panel.text_tabs("inspector", header, {"Values", "Occupancy", "Roofline"}, panel.state.inspector_tab);
  if (panel.state.inspector_tab == 1) return draw_occupancy(panel, area);
  if (panel.state.inspector_tab == 2) return draw_roofline(panel, area);
  if (area.h > 400) draw_meters(panel, area.cut_bottom(96, 10).moved(0, -4));
  const float share = panel.frame.ended() ? 0.22F : panel.state.buffers.size() > 2 ? 0.43F : 0.47F;
  draw_variables(panel, area.cut_top(area.h * share, 6));
  draw_buffer_maps(panel, area);
}

}  // namespace warpwalk
