#include "app/panels/panel_frame.h"

namespace warpwalk {

const PanelEntry* find_panel(std::string_view key) {
  const PanelEntry* found = std::ranges::find(kPanels, key, &PanelEntry::key);
  return found == std::end(kPanels) ? nullptr : found;
}

void open_or_close(const PanelContext& panel, const PanelEntry& entry, bool open) {
  if (entry.draw == draw_findings_panel) panel.memory.offers_findings = false;
  panel.ask(panel.state.settings().with_panel(std::string(entry.key), open));
}

void draw_panel(const PanelContext& panel, const PanelEntry& entry, Rect area, Closable closable) {
  Rect header;
  area = panel.ui.panel(area, entry.title, &header);
  if (closable == Closable::Yes) {
    const Rect cross = header.cut_right(header.h - gap::kSnug, gap::kWide);
    const Touch touch = panel.ui.pad({"close." + std::string(entry.key)}, cross.with_width(header.h), {},
                                     panel.theme.raised, header.h / 2);
    panel.canvas.icon(Icon::Cross, cross.centre(), 8, touch.hovered ? panel.theme.text : panel.theme.faint);
    if (touch.clicked) open_or_close(panel, entry, false);
  }
  entry.draw(panel, header, area);
}

}  // namespace warpwalk
