#include "app/main_window/keys_dialog.h"

#include "app/main_window/shortcuts.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

// Each group goes to the column that is shortest so far. Returns the height used.
float draw_key_list(const PanelContext& panel, Rect area) {
  constexpr float kRow = 23, kLeastColumn = 320;
  std::vector<float> heights(std::max<std::size_t>(1, static_cast<std::size_t>(area.w / kLeastColumn)));
  std::size_t column = 0;
  const auto next_row = [&] {
    const Rect row = area.column(column, heights.size(), gap::kLoose).moved(0, heights[column]).cut_top(kRow);
    heights[column] += kRow;
    return row;
  };
  const auto add = [&](std::string_view keys, std::string_view label) {
    Rect row = next_row();
    panel.canvas.text(row.cut_left(98, gap::kSnug), keys,
                      {.size = font::kSmall, .face = Face::Bold, .verbatim = true});
    panel.canvas.text(row, label, {font::kBody, panel.theme.muted});
  };
  std::string_view group;
  for (const Shortcut& shortcut : shortcuts()) {
    if (!exists_here(shortcut, panel.state)) continue;
    if (shortcut.group != group) {
      group = shortcut.group;
      column = std::ranges::min_element(heights) - heights.begin();
      if (heights[column] > 0) heights[column] += 12;
      panel.canvas.text(next_row(), group, {font::kLead, panel.theme.accent, Face::Bold});
    }
    if (!shortcut.keys.empty()) add(shortcut.keys, shortcut.label);
  }

  return std::ranges::max(heights);
}

}  // namespace

void draw_keys_dialog(const PanelContext& panel) {
  const Ui::Pane dialog = panel.ui.dialog(1380, 700, "Keys");
  Rect area = dialog.inside;
  Rect footer = area.cut_bottom(30, gap::kUsual);
  if (panel.ui.button({"close"}, footer.cut_right(80, gap::kUsual), "Close") || panel.ui.take_text("?") ||
      dialog.dismissed)
    panel.ask(action::ShowDialog{});
  panel.canvas.text_if_fits(footer,
                            {"Tab reaches every control, and Enter presses it. On the stage: scroll to zoom, "
                             "drag to pan, double-click to go inside.",
                             "Tab reaches every control, and Enter presses it."},
                            {font::kBody, panel.theme.muted});
  panel.ui.scrolling("keys", area, [&](Rect room) { return draw_key_list(panel, room); });
}

}  // namespace warpwalk
