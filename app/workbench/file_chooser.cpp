#include "app/workbench/file_chooser.h"

#include <fmt/core.h>

#include <cstdlib>

#include "core/base/text_file.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

// "10-coalescing-03" for a lesson's step, and otherwise the source and the cycle.
std::string name_of_place(const Desk& desk) {
  if (desk.tutor.active()) return fmt::format("{}-{:02}", desk.tutor.lesson().id, desk.tutor.step() + 1);
  return fmt::format("{}-{}", fs::path(desk.document.name()).stem().string(), desk.frame().now);
}

fs::path suggested_folder(const Desk& desk) {
  if (desk.dialog == Dialog::Export && !desk.export_folder.empty()) return desk.export_folder;
  if (!desk.settings.recent.empty()) return fs::path(desk.settings.recent.front()).parent_path();
  std::error_code ignored;
  return fs::current_path(ignored);
}

std::string suggested_name(const Desk& desk) {
  switch (desk.dialog) {
    case Dialog::SaveSource:
      return desk.document.name();
    case Dialog::SaveScene:
      return fs::path(desk.document.name()).stem().string() + "-edited.yaml";
    case Dialog::SaveMoment:
      return name_of_place(desk).append(kMomentEnding);
    case Dialog::Export:
      return name_of_place(desk) + ".png";
    default:
      return "";
  }
}

struct Wording {
  std::string_view title, verb;
  std::vector<std::string_view> endings;
};

Wording wording_of(Dialog dialog) {
  std::vector<std::string_view> sources = source_endings();
  switch (dialog) {
    case Dialog::Open:
      sources.insert(sources.end(), {".yaml", ".yml", kMomentEnding});
      return {"Open a kernel, a scene or a moment", "Open", sources};
    case Dialog::SaveSource:
      return {"Save the kernel", "Save", sources};
    case Dialog::SaveScene:
      return {"Save as a scene", "Save", {".yaml", ".yml"}};
    case Dialog::SaveMoment:
      return {"Save this moment", "Save", {kMomentEnding}};
    default:
      return {"Export", "Export", {".png", ".svg", ".gif", ".mp4", ".txt"}};
  }
}

// Nothing for an ending that this dialog does not take.
std::optional<std::size_t> ending_index(Dialog dialog, const std::string& file) {
  const std::vector<std::string_view> endings = wording_of(dialog).endings;
  const auto found = std::ranges::find(endings, ending_of(file));
  return found == endings.end() ? std::nullopt : std::optional(found - endings.begin());
}

}  // namespace

FileChooser::FileChooser(const PanelContext& panel) : purpose_(panel.desk.dialog) {
  set_path(suggested_folder(panel.desk) / suggested_name(panel.desk));
  panel.ui.focus({"path"});
}

// As in a shell, `~` is the home folder.
fs::path FileChooser::typed_path() const {
  const std::string& text = path_.buffer.text();
  const char* home = std::getenv("HOME");
  return home != nullptr && (text == "~" || text.starts_with("~/")) ? home + text.substr(1) : text;
}

void FileChooser::set_path(const fs::path& path) {
  path_.buffer.reset(path);
  path_.buffer.move_to(path_.buffer.text().size());
}

void FileChooser::list_folder(const fs::path& folder) {
  listed_folder_ = folder;
  entries_ = {"../"};
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.')) continue;
    if (std::error_code ignored; entry->is_directory(ignored))
      entries_.push_back(name + "/");
    else if (ending_index(purpose_, name))
      entries_.push_back(name);
  }
  std::ranges::sort(entries_, {},
                    [](const std::string& name) { return std::pair(!name.ends_with('/'), name); });
}

void FileChooser::accept(Desk& desk) {
  std::string file = typed_path();
  std::error_code ignored;
  if (file.empty()) return;
  if (fs::is_directory(file, ignored)) return set_path(fs::path(file) / "");
  if (purpose_ == Dialog::Open) return desk.open(file);
  if (!ending_index(purpose_, file)) {
    file += ending_of(suggested_name(desk));
    set_path(file);
  }
  if (fs::exists(file, ignored) && warned_of_ != file) {
    warned_of_ = file;
  } else if (purpose_ == Dialog::SaveSource) {
    desk.save_source(file);
  } else if (purpose_ == Dialog::SaveScene) {
    desk.save_scene(file);
  } else if (purpose_ == Dialog::SaveMoment) {
    desk.save_moment(file);
  } else {
    desk.file_to_export = file;
    desk.export_folder = fs::absolute(file, ignored).parent_path();
    desk.close_dialog();
  }
}

// Takes its room from the top of `area`.
void FileChooser::draw_formats(const PanelContext& panel, Rect& area) {
  constexpr std::array<std::string_view, 5> kFormats{"PNG", "SVG", "GIF", "MP4", "Transcript"};
  constexpr int kStillFormats = 2;
  int format = static_cast<int>(ending_index(purpose_, typed_path()).value_or(0));
  if (panel.ui.tabs("format", area.cut_top(28, 6), kFormats, format))
    set_path(typed_path().replace_extension(wording_of(purpose_).endings[format]));
  panel.canvas.text(area.cut_top(20, 8),
                    format < kStillFormats
                        ? "The stage and its caption, as they are now."
                        : "The stretch that the timeline shows. Zoom the timeline to choose it.",
                    {13, panel.theme.muted});
}

// Returns whether a click has chosen the file to open.
bool FileChooser::draw_entries(const PanelContext& panel, Rect area) {
  constexpr float kRow = 25;
  const std::string* clicked = nullptr;
  panel.canvas.box(area, panel.theme.well, 7);
  panel.ui.scrolling("chooser", area.inset(8, 6), [&](Rect room) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const Rect row = room.cut_top(kRow);
      if (!panel.canvas.visible(row)) continue;
      const Touch touch = panel.ui.control({"entry", i}, row);
      if (touch.hovered) panel.canvas.box(row, panel.theme.raised, 5);
      if (touch.clicked) clicked = &entries_[i];
      const Color color = entries_[i].ends_with('/') ? panel.theme.accent : panel.theme.text;
      panel.canvas.text(row.inset(8, 0), entries_[i], {13, color, Face::Mono});
    }
    return kRow * static_cast<float>(entries_.size());
  });
  if (clicked == nullptr) return false;
  std::error_code ignored;
  const fs::path chosen = fs::absolute(listed_folder_ / *clicked, ignored).lexically_normal();
  const bool is_folder = clicked->ends_with('/'), opens = purpose_ == Dialog::Open;
  set_path(is_folder && !opens ? chosen / typed_path().filename() : chosen);
  return opens && !is_folder;
}

void FileChooser::draw(const PanelContext& panel) {
  Ui& ui = panel.ui;
  const Wording wording = wording_of(purpose_);
  Rect area = ui.dialog(680, 540, wording.title);
  if (purpose_ == Dialog::Export) draw_formats(panel, area);
  area.cut_top(draw_code_field(ui, {"path"}, area, path_), 10);
  const fs::path path = typed_path();
  if (const fs::path folder = path.has_parent_path() ? path.parent_path() : "."; folder != listed_folder_)
    list_folder(folder);

  Rect buttons = area.cut_bottom(32, 12);
  const bool picked = draw_entries(panel, area);
  const bool replaces = !path.empty() && warned_of_ == path;
  const bool confirmed = ui.button({"accept"}, buttons.cut_right(100, 8), replaces ? "Replace" : wording.verb,
                                   Emphasis::Strong) ||
                         ui.take_key(Key::Enter);
  if (ui.button({"close"}, buttons.cut_right(96, 8), "Cancel")) panel.desk.close_dialog();
  if (replaces) panel.canvas.text(buttons, "That file exists already.", {13.5F, panel.theme.warning});
  if (picked || confirmed) accept(panel.desk);
}

}  // namespace warpwalk
