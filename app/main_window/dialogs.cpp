#include "app/main_window/dialogs.h"

#include "app/lecture/step_dialog.h"
#include "app/main_window/keys_dialog.h"
#include "app/panels/buffer_view.h"
#include "app/panels/cell_selection.h"
#include "core/base/phrases.h"

namespace warpwalk {
namespace {

struct DialogButton {
  std::string name;
  std::string_view label;
  Action action;
};

// `safe` loses nothing, and `risky` does. Enter presses the first only if `by_enter`.
void ask_user(const PanelContext& panel, std::string_view title, std::string_view text,
              const DialogButton& safe, const DialogButton& risky, bool by_enter) {
  Ui& ui = panel.ui;
  const Ui::Pane dialog = ui.dialog(500, 184, title);
  Rect area = dialog.inside;
  Rect buttons = area.cut_bottom(tall::kField, gap::kUsual);
  const auto width_of = [&](std::string_view label) { return std::max(96.F, ui.button_width(label)); };
  panel.canvas.paragraph(area, text, {font::kLead, panel.theme.muted});
  if (ui.button({safe.name}, buttons.cut_right(width_of(safe.label), gap::kUsual), safe.label,
                Emphasis::Strong) ||
      (by_enter && ui.take_key(Key::Enter)))
    panel.ask(safe.action);
  if (ui.button({"close"}, buttons.cut_right(width_of("Cancel")), "Cancel") || dialog.dismissed)
    panel.ask(action::ShowDialog{});
  if (ui.button({risky.name}, buttons.cut_left(width_of(risky.label)), risky.label)) panel.ask(risky.action);
}

void draw_buffer_dialog(const PanelContext& panel) {
  constexpr std::array<std::string_view, 3> kViews{"Table", "Heat map", "Image"};
  PanelMemory& memory = panel.memory;
  if (memory.open_buffer >= memory.buffers.size()) return panel.ask(action::ShowDialog{});
  const BufferData& data = memory.buffers[memory.open_buffer];
  const Ui::Pane dialog = panel.ui.dialog(1020, 660, buffer_title(data));
  Rect area = dialog.inside;
  Rect bar = area.cut_top(tall::kControl, gap::kWide);
  if (panel.ui.button({"close"}, bar.cut_right(80, gap::kWide), "Close") || dialog.dismissed)
    panel.ask(action::ShowDialog{});
  panel.canvas.text(bar, "at cycle " + with_commas(panel.frame.now),
                    {font::kBody, panel.theme.muted, Face::Regular, Align::Right});
  if (int view = static_cast<int>(memory.buffer_view); panel.ui.tabs("buffer.view", bar, kViews, view))
    memory.buffer_view = static_cast<BufferView>(view);
  draw_selected_cell(panel, area, "sheet");
  draw_buffer(panel, area, data, memory.buffer_view);
}

}  // namespace

void draw_dialog(const PanelContext& panel, std::optional<FileChooser>& chooser) {
  if (chooser && chooser->purpose() != panel.state.dialog()) chooser.reset();
  switch (panel.state.dialog()) {
    case Dialog::None:
      return;
    case Dialog::Keys:
      return draw_keys_dialog(panel);
    case Dialog::Unsaved:
      return ask_user(panel, "Save your edits?",
                      "The kernel or its launch has changes that are in no file yet.",
                      {"unsaved.save", "Save", action::Save{}},
                      {"unsaved.discard", "Discard them", action::Discard{}}, true);
    case Dialog::UnsavedTalk:
      return ask_user(panel, "Save your talk?", "The talk has changes that are in no file yet.",
                      {"unsaved.save", "Save", talk_action::Save{}},
                      {"unsaved.discard", "Discard them", action::Discard{}}, true);
    case Dialog::Overwrite:  // Either choice can cost someone's work.
      return ask_user(panel, "The file has changed",
                      "Another program has changed it since it was opened here. Saving would replace those "
                      "changes with your edits.",
                      {"overwrite.copy", "Save as a scene…", action::ShowDialog{Dialog::SaveScene}},
                      {"overwrite.replace", "Replace them", action::Save{}}, false);
    case Dialog::Buffer:
      return draw_buffer_dialog(panel);
    case Dialog::TalkStep:
      return draw_step_dialog(panel);
    default:
      if (!chooser) chooser.emplace(panel);
      return chooser->draw(panel);
  }
}

}  // namespace warpwalk
