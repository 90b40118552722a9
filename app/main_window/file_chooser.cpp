#include "app/main_window/file_chooser.h"

#include <fmt/core.h>

#include <cstdlib>

#include "core/base/text_file.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

// "10-coalescing-03" for a lesson's step, and otherwise the source and the cycle.
std::string name_of_place(const AppState& state) {
  if (state.tutor().active())
    return fmt::format("{}-{:02}", state.tutor().lesson().id, state.tutor().step() + 1);
  return fmt::format("{}-{}", fs::path(state.document().name()).stem().string(), state.frame().now);
}

std::string answer_name(const AppState& state) {
  const Language language = state.frame().loaded ? state.frame().loaded->source.language : Language::Cuda;
  return state.tutor().lesson().id + std::string(usual_ending(language));
}

fs::path suggested_folder(const AppState& state) {
  if (state.dialog() >= Dialog::Export && !state.export_folder().empty()) return state.export_folder();
  if (!state.settings().recent.empty()) return fs::path(state.settings().recent.front()).parent_path();
  std::error_code ignored;
  return fs::current_path(ignored);
}

std::string suggested_name(const AppState& state) {
  switch (state.dialog()) {
    case Dialog::SaveSource:
      return state.tutor().active() ? answer_name(state) : state.document().name();
    case Dialog::SaveScene:
      return fs::path(state.document().name()).stem().string() + "-edited.yaml";
    case Dialog::SaveMoment:
      return name_of_place(state).append(kMomentEnding);
    case Dialog::Export:
      return name_of_place(state) + ".png";
    case Dialog::SaveTalk:
    case Dialog::ExportTalk:
      return fs::path(state.talk().file().empty() ? state.document().name() : state.talk().file())
          .stem()
          .string()
          .append(state.dialog() == Dialog::SaveTalk ? kTalkEnding : ".pdf");
    default:
      return "";
  }
}

struct Wording {
  std::string_view title, verb;
  std::vector<std::string_view> endings;
};

Wording wording_of(Dialog dialog, bool in_browser) {
  std::vector<std::string_view> sources = source_endings();
  switch (dialog) {
    case Dialog::Open:
      sources.insert(sources.end(), {".yaml", ".yml", kMomentEnding, kTalkEnding});
      return {"Open a kernel, a scene, a moment or a talk", "Open", sources};
    case Dialog::SaveSource:
      return {"Save the kernel", "Save", sources};
    case Dialog::SaveScene:
      return {"Save as a scene", "Save", {".yaml", ".yml"}};
    case Dialog::SaveMoment:
      return {"Save this moment", "Save", {kMomentEnding}};
    case Dialog::SaveTalk:
      return {"Save the talk", "Save", {kTalkEnding}};
    case Dialog::AddPicture:
      return {"Add a picture", "Add", {".png", ".jpg", ".jpeg"}};
    case Dialog::ExportTalk:
      if (in_browser) return {"Export the talk", "Export", {".html"}};
      return {"Export the talk", "Export", {".pdf", ".html"}};
    default:
      if (in_browser) return {"Export", "Export", {".png", ".svg"}};
      return {"Export", "Export", {".png", ".svg", ".gif", ".mp4", ".txt", ".pdf"}};
  }
}

bool reads_file(Dialog dialog) { return dialog == Dialog::Open || dialog == Dialog::AddPicture; }

}  // namespace

FileChooser::FileChooser(const PanelContext& panel)
    : purpose_(panel.state.dialog()), in_browser_(panel.state.is_in_browser()) {
  path_ = (in_browser_ ? "" : suggested_folder(panel.state)) / suggested_name(panel.state);
  panel.ui.focus({"path"});
}

// Nothing for an ending that this dialog does not take.
std::optional<std::size_t> FileChooser::ending_index(const std::string& file) const {
  const std::vector<std::string_view> endings = wording_of(purpose_, in_browser_).endings;
  const auto found = std::ranges::find(endings, ending_of(file));
  return found == endings.end() ? std::nullopt : std::optional(found - endings.begin());
}

// As in a shell, `~` is the home folder.
fs::path FileChooser::typed_path() const {
  const std::string& text = path_;
  const char* home = std::getenv("HOME");
  return home != nullptr && (text == "~" || text.starts_with("~/")) ? home + text.substr(1) : text;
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
    else if (ending_index(name))
      entries_.push_back(name);
  }
  std::ranges::sort(entries_, {},
                    [](const std::string& name) { return std::pair(!name.ends_with('/'), name); });
}

void FileChooser::accept(const PanelContext& panel) {
  std::string file = typed_path();
  std::error_code ignored;
  if (file.empty()) return;
  if (in_browser_) file = file_name_of(file);
  if (fs::is_directory(file, ignored)) {
    path_ = fs::path(file) / "";
    return;
  }
  if (reads_file(purpose_)) return panel.ask(action::ChooseFile{file});
  if (!ending_index(file)) {
    file += ending_of(suggested_name(panel.state));
    path_ = file;
  }
  if (fs::exists(file, ignored) && warned_of_ != file) {
    warned_of_ = file;
  } else {
    panel.ask(action::ChooseFile{file});
  }
}

// Takes its room from the top of `area`.
void FileChooser::draw_formats(const PanelContext& panel, Rect& area) {
  constexpr std::string_view kStill = "The stage and its caption, as they are now.";
  constexpr std::string_view kStretch =
      "The stretch that the timeline shows. Zoom the timeline to choose it.";
  const std::string_view pages = purpose_ == Dialog::ExportTalk
                                     ? "Every step of the talk, without your notes."
                                 : panel.state.tutor().active() ? "Every step of the lesson."
                                                                : kStill;
  const std::map<std::string_view, std::pair<std::string_view, std::string_view>> formats{
      {".png", {"PNG", kStill}},     {".svg", {"SVG", kStill}},          {".gif", {"GIF", kStretch}},
      {".mp4", {"MP4", kStretch}},   {".txt", {"Transcript", kStretch}}, {".pdf", {"PDF", pages}},
      {".html", {"Web page", pages}}};
  const std::vector<std::string_view> endings = wording_of(purpose_, in_browser_).endings;
  std::vector<std::string_view> names;
  for (const std::string_view ending : endings) names.push_back(formats.at(ending).first);
  int format = static_cast<int>(ending_index(typed_path()).value_or(0));
  if (panel.ui.tabs("format", area.cut_top(tall::kControl, gap::kSnug), names, format))
    path_ = typed_path().replace_extension(endings[format]);
  panel.canvas.text(area.cut_top(tall::kRow, gap::kUsual), formats.at(endings[format]).second,
                    {font::kBody, panel.theme.muted});
}

// Returns whether a click has chosen the file to open.
bool FileChooser::draw_entries(const PanelContext& panel, Rect area) {
  constexpr float kRow = 25;
  const std::string* clicked = nullptr;
  panel.canvas.box(area, panel.theme.well, corner::kCard);
  panel.ui.scrolling("chooser", area.inset(gap::kUsual, gap::kSnug), [&](Rect room) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const Rect row = room.cut_top(kRow);
      if (!panel.canvas.visible(row)) continue;
      const Touch touch = panel.ui.row({"entry", i}, row, false);
      if (touch.clicked) clicked = &entries_[i];
      const Color color = entries_[i].ends_with('/') ? panel.theme.accent : panel.theme.text;
      panel.canvas.text(row.inset(gap::kUsual, 0), entries_[i], {font::kBody, color, Face::Mono});
    }
    return kRow * static_cast<float>(entries_.size());
  });
  if (clicked == nullptr) return false;
  std::error_code ignored;
  const fs::path chosen = fs::absolute(listed_folder_ / *clicked, ignored).lexically_normal();
  const bool is_folder = clicked->ends_with('/'), opens = reads_file(purpose_);
  path_ = is_folder && !opens ? chosen / typed_path().filename() : chosen;
  return opens && !is_folder;
}

void FileChooser::draw(const PanelContext& panel) {
  Ui& ui = panel.ui;
  const Wording wording = wording_of(purpose_, in_browser_);
  const Ui::Pane dialog = ui.dialog(680,
                                    !in_browser_                 ? 540
                                    : purpose_ >= Dialog::Export ? 236
                                                                 : 206,
                                    wording.title);
  Rect area = dialog.inside;
  if (purpose_ >= Dialog::Export) draw_formats(panel, area);
  ui.text_field({"path"}, area.cut_top(tall::kField, gap::kWide), path_);
  const fs::path path = typed_path();
  if (const fs::path folder = path.has_parent_path() ? path.parent_path() : "."; folder != listed_folder_)
    list_folder(folder);

  Rect buttons = area.cut_bottom(tall::kField, gap::kWide);
  const bool picked = !in_browser_ && draw_entries(panel, area);
  if (in_browser_ && purpose_ < Dialog::Export)
    panel.canvas.paragraph(area, "It is downloaded, and also stays in this browser, under File.",
                           {font::kBody, panel.theme.muted});
  const bool replaces = !path.empty() && warned_of_ == path;
  const bool confirmed = ui.button({"accept"}, buttons.cut_right(100, gap::kUsual),
                                   replaces ? "Replace" : wording.verb, Emphasis::Strong) ||
                         ui.take_key(Key::Enter);
  if (ui.button({"close"}, buttons.cut_right(96, gap::kUsual), "Cancel") || dialog.dismissed)
    panel.ask(action::ShowDialog{});
  if (replaces) panel.canvas.text(buttons, "That file exists already.", {font::kBody, panel.theme.warning});
  if (picked || confirmed) accept(panel);
}

}  // namespace warpwalk
