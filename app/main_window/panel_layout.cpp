#include "app/main_window/panel_layout.h"

#include <ranges>

#include "app/panels/panel_frame.h"
#include "app/panels/source_panel.h"
#include "app/panels/stage_panel.h"
#include "app/panels/timeline_panel.h"
#include "app/panels/transport.h"

namespace warpwalk {
namespace {

using PanelColumn = std::vector<const PanelEntry*>;

constexpr float kLowTimePanel = 108, kLeastSource = 170, kCaptionHeight = 40;

// Dragging `area` along `growth` makes the size larger.
void draw_splitter(const PanelContext& panel, const std::string& name, Rect area, float Settings::* size,
                   Point growth, float least, float most) {
  const Point drag = panel.ui.splitter({name}, area);
  if (drag == Point{}) return;
  Settings settings = panel.state.settings();
  settings.*size =
      std::clamp(settings.*size + drag.x * growth.x + drag.y * growth.y, least, std::max(least, most));
  panel.ask(std::move(settings));
}

// The first mistake opens its panel for as long as there is one, unless the launch is being typed in.
void follow_findings(const PanelContext& panel) {
  PanelMemory& memory = panel.memory;
  const std::size_t found = panel.frame.checks->findings.size() + panel.frame.host->findings.size();
  if (found > 0 && memory.findings_seen == 0 && !panel.ui.memory().focus.name.starts_with("field."))
    memory.offers_findings = true;
  if (panel.frame.checks->complete || found > 0) memory.findings_seen = found;
  memory.offers_findings &= memory.findings_seen > 0;
}

// The latest first.
PanelColumn open_panels(const PanelContext& panel) {
  PanelColumn open;
  if (panel.memory.offers_findings) open.push_back(find_panel("findings"));
  for (const std::string& key : std::views::reverse(panel.state.settings().panels))
    if (const PanelEntry* entry = find_panel(key); entry != nullptr && std::ranges::count(open, entry) == 0)
      open.push_back(entry);
  return open;
}

// The latest of those wanted that fit, in the order of their list.
PanelColumn fitting(const PanelColumn& open, float height,
                    const std::function<bool(PanelEntry::Side)>& wanted) {
  PanelColumn column;
  for (const PanelEntry* entry : open) {
    if (!wanted(entry->side) || (entry->least_height > height && !column.empty())) continue;
    column.push_back(entry);
    height -= entry->least_height + gap::kUsual;
  }
  std::ranges::sort(column);
  return column;
}

float least_height_of(std::span<const PanelEntry* const> column) {
  float height = 0;
  for (const PanelEntry* entry : column) height += entry->least_height + gap::kUsual;
  return height;
}

void draw_column(const PanelContext& panel, Rect area, const PanelColumn& column) {
  const float stretch = (area.h + gap::kUsual) / least_height_of(column);
  for (const PanelEntry* entry : column)
    draw_panel(panel, *entry,
               area.cut_top((entry->least_height + gap::kUsual) * stretch - gap::kUsual, gap::kUsual),
               Closable::Yes);
}

// The source gets the height that its text and errors need, as far as the panels under it allow.
void draw_code_column(const PanelContext& panel, Rect area, const PanelColumn& below) {
  const float most = std::max(kLeastSource, area.h - least_height_of(below));
  const float wanted =
      panel.state.is_editing()
          ? most
          : std::clamp(std::min(source_height(panel, area.w), area.h * 0.55F), kLeastSource, most);
  draw_source(panel, area.cut_top(below.empty() ? area.h : wanted, gap::kUsual));
  draw_column(panel, area, below);
}

// The caption has a row of its own if there is room, and otherwise stands over the timeline.
void draw_with_timeline(const PanelContext& panel, Rect& area) {
  const bool low = area.h < 630;
  const float most = area.h / 2;
  const Rect whole = area.cut_bottom(
      low ? kLowTimePanel : std::min(panel.state.settings().bottom_height, most), gap::kUsual);
  if (!low)
    draw_splitter(panel, "split.bottom", {area.x, area.bottom(), area.w, gap::kUsual},
                  &Settings::bottom_height, {0, -1}, 150, most);
  Rect inside = panel.ui.panel(whole).inset(0, -gap::kHair);
  if (!low) draw_caption(panel, inside.cut_top(kCaptionHeight, gap::kSnug), font::kTitle);
  draw_transport(panel, inside.cut_left(kTransportSize.x, gap::kWide).with_height(kTransportSize.y));
  if (low) draw_caption(panel, inside.cut_top(kCaptionHeight, gap::kUsual), font::kLarge);
  draw_timeline(panel, inside);
}

void draw_without_timeline(const PanelContext& panel, Rect& area) {
  Rect inside = panel.ui.panel(area.cut_bottom(96, gap::kUsual));
  draw_transport_row(panel, inside.cut_bottom(30, gap::kSnug));
  draw_caption(panel, inside, font::kTitle);
}

void draw_panel_switches(const PanelContext& panel, Rect row, const PanelColumn& shown) {
  const Theme& theme = panel.theme;
  if (!panel.state.talk().active() && panel.link({"talk.add"}, row, "Add to a talk",
                                                 "Keeps what is on screen as the first step of a talk (K)"))
    panel.ask(talk_action::Add{});
  for (const PanelEntry& entry : kPanels) {
    const bool is_shown = std::ranges::count(shown, &entry) > 0;
    const std::string news = entry.news != nullptr ? entry.news(panel.frame) : "";
    const std::string label = std::string(entry.title) + (news.empty() ? "" : " (" + news + ")");
    const Color ink = !news.empty() && entry.news == findings_news ? theme.bad
                      : is_shown                                   ? theme.text
                                                                   : theme.muted;
    const Rect place = row.cut_left(
        std::min(row.w, panel.canvas.measure(label, {font::kBody}) + gap::kLoose + gap::kTight), gap::kHair);
    const Touch touch = panel.ui.pad({"panel." + std::string(entry.key)}, place,
                                     is_shown ? theme.tint(theme.accent) : Color{},
                                     theme.tint(theme.accent, 0.3F), corner::kCard);
    panel.canvas.text_if_fits(place, {label, entry.title}, {font::kBody, ink, Face::Regular, Align::Centre});
    panel.ui.tip(touch, {std::string(entry.hint)});
    if (touch.clicked) open_or_close(panel, entry, !is_shown);
  }
}

}  // namespace

void draw_panels(const PanelContext& panel, Rect area) {
  using enum PanelEntry::Side;
  constexpr float kLeastWithRight = 1250, kLeastWithLeft = 900;
  const Settings& settings = panel.state.settings();
  follow_findings(panel);
  const PanelColumn open = open_panels(panel);
  area.h += gap::kTight;
  const Rect switches = area.cut_bottom(tall::kHeading, gap::kTight);
  PanelColumn shown = fitting(open, area.h, [](PanelEntry::Side side) { return side == Bottom; });
  shown.empty() ? draw_without_timeline(panel, area) : draw_with_timeline(panel, area);

  // A narrow window has one column, and a very narrow one has it only while something needs it.
  const float width = area.w;
  const bool narrow = width < kLeastWithRight;
  const PanelColumn left = fitting(open, area.h - kLeastSource, [&](PanelEntry::Side side) {
    return side == Left || (side == Right && narrow);
  });
  const PanelColumn right =
      fitting(open, area.h, [&](PanelEntry::Side side) { return side == Right && !narrow; });
  if (width >= kLeastWithLeft || panel.state.is_editing() || !left.empty()) {
    draw_code_column(
        panel, area.cut_left(std::min(settings.left_width, width * (narrow ? 0.34F : 0.45F)), gap::kUsual),
        left);
    draw_splitter(panel, "split.left", {area.x - gap::kUsual, area.y, gap::kUsual, area.h},
                  &Settings::left_width, {1, 0}, 280, width * 0.45F);
  }
  const Rect column =
      right.empty() ? Rect{} : area.cut_right(std::min(settings.right_width, width * 0.3F), gap::kUsual);
  draw_stage_panel(panel, area, panel.state.player().shown_time());
  if (!right.empty()) {
    draw_column(panel, column, right);
    draw_splitter(panel, "split.right", {area.right(), area.y, gap::kUsual, area.h}, &Settings::right_width,
                  {-1, 0}, 244, width * 0.3F);
  }
  for (const PanelColumn* each : {&left, &right}) shown.insert(shown.end(), each->begin(), each->end());
  draw_panel_switches(panel, switches.inset(gap::kUsual, 0), shown);
}

}  // namespace warpwalk
