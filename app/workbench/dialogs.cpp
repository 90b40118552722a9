// The dialogs: the list of keys, choosing a file, and the question before edits are lost.
#include <filesystem>

#include "app/panels/panels.h"
#include "app/workbench/screen.h"
#include "app/workbench/shortcuts.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "render/gl/offscreen.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

void draw_keys(const PanelContext& panel) {
  constexpr float kRow = 23;
  Rect area = panel.ui.dialog(1060, 620, "Keys");
  Rect footer = area.cut_bottom(30, 8);
  if (panel.ui.button({"close"}, footer.cut_right(80, 10), "Close") || panel.ui.take_text("?"))
    panel.desk.close_dialog();
  panel.canvas.text_if_fits(footer,
                            {"Tab reaches every control, and Enter presses it. On the stage: scroll to zoom, "
                             "drag to pan, double-click to go inside.",
                             "Tab reaches every control, and Enter presses it."},
                            {13, panel.theme.muted});
  panel.ui.scrolling("keys", area, [&](Rect room) {
    const std::size_t count = std::max<std::size_t>(1, static_cast<std::size_t>(room.w / 320));
    std::vector<float> heights(count);
    std::size_t column = 0;
    const auto add = [&](std::string_view keys, std::string_view label) {
      Rect row = room.column(column, count, 20).moved(0, heights[column]).cut_top(kRow);
      heights[column] += kRow;
      if (keys.empty())
        return static_cast<void>(panel.canvas.text(row, label, {14, panel.theme.accent, Face::Bold}));
      panel.canvas.text(row.cut_left(98, 6), keys, {.size = 12.5F, .face = Face::Bold, .verbatim = true});
      panel.canvas.text(row, label, {13, panel.theme.muted});
    };
    std::string_view group;
    for (const Shortcut& shortcut : shortcuts()) {
      if (shortcut.group != group) {
        column = std::ranges::min_element(heights) - heights.begin();
        if (heights[column] > 0) heights[column] += 12;
        add("", group = shortcut.group);
      }
      if (!shortcut.keys.empty()) add(shortcut.keys, shortcut.label);
    }
    for (const ScreenEntry& screen : screens())
      if (screen.shortcut != 0) add(capitalised(std::string(1, screen.shortcut)), screen.label);
    return std::ranges::max(heights);
  });
}

void draw_unsaved(const PanelContext& panel) {
  Rect area = panel.ui.dialog(460, 170, "Save your edits?");
  Rect buttons = area.cut_bottom(32, 8);
  panel.canvas.paragraph(area, "The kernel or its launch has changes that are in no file yet.",
                         {14, panel.theme.muted});
  if (panel.ui.button({"unsaved.save"}, buttons.cut_right(96, 8), "Save", Emphasis::Strong) ||
      panel.ui.take_key(Key::Enter))
    panel.desk.save();
  if (panel.ui.button({"close"}, buttons.cut_right(96, 8), "Cancel")) panel.desk.close_dialog();
  if (panel.ui.button({"unsaved.discard"}, buttons.cut_left(130), "Discard them")) panel.desk.go_on_unasked();
}

struct Purpose {
  std::string_view title, verb;
  std::vector<std::string_view> endings;
};

Purpose purpose_of(Dialog dialog) {
  switch (dialog) {
    case Dialog::Open:
      return {"Open a kernel, a scene or a moment",
              "Open",
              {".cu", ".hip", ".cl", ".metal", ".ptx", ".yaml", ".yml", kMomentEnding}};
    case Dialog::SaveSource:
      return {"Save the kernel", "Save", {".cu", ".hip", ".cl", ".metal", ".ptx"}};
    case Dialog::SaveScene:
      return {"Save as a scene", "Save", {".yaml", ".yml"}};
    case Dialog::SaveMoment:
      return {"Save this moment", "Save", {kMomentEnding}};
    default:
      return {"Export", "Export", {".png", ".svg", ".gif", ".mp4", ".txt"}};
  }
}

void set_path(FileChooser& chooser, const fs::path& path) {
  chooser.path.buffer.reset(path);
  chooser.path.buffer.move_to(std::string::npos);
}

void start_choosing(const PanelContext& panel, const Purpose& purpose) {
  FileChooser& chooser = panel.state.chooser = {.purpose = panel.desk.dialog};
  std::error_code ignored;
  const auto& recent = panel.desk.settings.recent;
  const std::string stem = fs::path(panel.desk.document.name()).stem();
  const std::string name = chooser.purpose == Dialog::Open         ? ""
                           : chooser.purpose == Dialog::SaveSource ? panel.desk.document.name()
                           : chooser.purpose == Dialog::SaveScene
                               ? stem + "-edited.yaml"
                               : fmt::format("{}-{}{}", stem, panel.frame.now, purpose.endings.front());
  set_path(chooser,
           (recent.empty() ? fs::current_path(ignored) : fs::path(recent.front()).parent_path()) / name);
  panel.ui.focus({"path"});
}

void list_folder(FileChooser& chooser, const fs::path& folder, const Purpose& purpose) {
  chooser.listed_folder = folder;
  chooser.entries = {"../"};
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::error_code ignored;
    if (name.starts_with('.')) continue;
    if (entry->is_directory(ignored))
      chooser.entries.push_back(name + "/");
    else if (std::ranges::find(purpose.endings, ending_of(name)) != purpose.endings.end())
      chooser.entries.push_back(name);
  }
  std::ranges::sort(chooser.entries, {},
                    [](const std::string& name) { return std::pair(!name.ends_with('/'), name); });
}

void accept_file(const PanelContext& panel, std::string file, const Purpose& purpose) {
  Desk& desk = panel.desk;
  FileChooser& chooser = panel.state.chooser;
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) return set_path(chooser, fs::path(file) / "");
  if (chooser.purpose == Dialog::Open) return desk.open(file);
  if (std::ranges::find(purpose.endings, ending_of(file)) == purpose.endings.end())
    set_path(chooser, file += chooser.purpose == Dialog::SaveSource ? ending_of(desk.document.name())
                                                                    : std::string(purpose.endings.front()));
  if (fs::exists(file, ignored) && chooser.confirmed != file) {
    chooser.confirmed = file;
  } else if (chooser.purpose == Dialog::SaveSource) {
    desk.save_source(file);
  } else if (chooser.purpose == Dialog::SaveScene) {
    desk.save_scene(file);
  } else if (chooser.purpose == Dialog::SaveMoment) {
    desk.save_moment(file);
  } else {
    desk.export_file = file;
    desk.close_dialog();
  }
}

void draw_formats(const PanelContext& panel, Rect& area, const Purpose& purpose) {
  constexpr std::array<std::string_view, 5> kFormats{"PNG", "SVG", "GIF", "MP4", "Transcript"};
  FileChooser& chooser = panel.state.chooser;
  int format = static_cast<int>(std::ranges::find(purpose.endings, ending_of(chooser.path.buffer.text())) -
                                purpose.endings.begin());
  if (panel.ui.tabs("format", area.cut_top(28, 6), kFormats, format))
    set_path(chooser, fs::path(chooser.path.buffer.text()).replace_extension(purpose.endings[format]));
  panel.canvas.text(area.cut_top(20, 8),
                    format < 2 ? "The stage and its caption, as they are now."
                               : "The stretch that the timeline shows. Zoom the timeline to choose it.",
                    {13, panel.theme.muted});
}

void draw_chooser(const PanelContext& panel) {
  constexpr float kRow = 25;
  Ui& ui = panel.ui;
  FileChooser& chooser = panel.state.chooser;
  const Purpose purpose = purpose_of(panel.desk.dialog);
  if (chooser.purpose != panel.desk.dialog) start_choosing(panel, purpose);
  Rect area = ui.dialog(680, 540, purpose.title);
  if (chooser.purpose == Dialog::Export) draw_formats(panel, area, purpose);
  area.cut_top(draw_code_field(ui, {"path"}, area, chooser.path), 10);
  const fs::path path = chooser.path.buffer.text();
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (folder != chooser.listed_folder) list_folder(chooser, folder, purpose);

  Rect buttons = area.cut_bottom(32, 12);
  std::optional<std::string> accepted;
  panel.canvas.box(area, panel.theme.well, 7);
  panel.ui.scrolling("chooser", area.inset(8, 6), [&](Rect room) {
    for (std::size_t i = 0; i < chooser.entries.size(); ++i) {
      const std::string& name = chooser.entries[i];
      const Rect row = room.cut_top(kRow);
      if (!panel.canvas.visible(row)) continue;
      const Touch touch = ui.control({"entry", i}, row);
      const bool is_folder = name.ends_with('/');
      if (touch.hovered) panel.canvas.box(row, panel.theme.raised, 5);
      panel.canvas.text(row.inset(8, 0), name,
                        {13, is_folder ? panel.theme.accent : panel.theme.text, Face::Mono});
      if (!touch.clicked) continue;
      std::error_code ignored;
      const fs::path chosen = fs::absolute(folder / name, ignored).lexically_normal();
      set_path(chooser, is_folder && chooser.purpose != Dialog::Open ? chosen / path.filename() : chosen);
      if (!is_folder && chooser.purpose == Dialog::Open) accepted = chosen;
    }
    return kRow * static_cast<float>(chooser.entries.size());
  });
  const bool replaces = !path.empty() && chooser.confirmed == path;
  if (ui.button({"accept"}, buttons.cut_right(100, 8), replaces ? "Replace" : purpose.verb,
                Emphasis::Strong) ||
      ui.take_key(Key::Enter))
    accepted = path;
  if (ui.button({"close"}, buttons.cut_right(96, 8), "Cancel")) panel.desk.close_dialog();
  if (replaces) panel.canvas.text(buttons, "That file exists already.", {13.5F, panel.theme.warning});
  if (accepted && !accepted->empty()) accept_file(panel, *accepted, purpose);
}

}  // namespace

void draw_dialog(const PanelContext& panel) {
  Desk& desk = panel.desk;
  if (desk.dialog != Dialog::None && (panel.ui.take_key(Key::Escape) ||
                                      (panel.ui.input().pressed && panel.ui.memory().held.name == "dialog")))
    desk.close_dialog();
  if (desk.dialog != panel.state.chooser.purpose) panel.state.chooser.purpose = Dialog::None;
  const auto above = panel.canvas.raised();
  switch (desk.dialog) {
    case Dialog::None:
      return;
    case Dialog::Keys:
      return draw_keys(panel);
    case Dialog::Unsaved:
      return draw_unsaved(panel);
    case Dialog::Buffer:
      return draw_buffer_dialog(panel);
    default:
      return draw_chooser(panel);
  }
}

}  // namespace warpwalk
