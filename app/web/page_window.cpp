#include "app/web/page_window.h"

#include <fmt/chrono.h>

#include "app/main_window/spoken_text.h"
#include "app/main_window/window_title.h"
#include "app/state/catalogue.h"
#include "app/state/error_text.h"
#include "app/web/page_input.h"
#include "app/web/sharing.h"
#include "core/base/os.h"
#include "core/base/text_file.h"
#include "core/talk/talk_file.h"

namespace warpwalk::web {

Limits page_limits() { return {.memory_bytes = 1ULL << 30}; }

PageWindow::PageWindow(const Message& start)
    : address_(start.at("address")), main_(state_options(start.contains("embed"))) {
  if (state_.is_embedded()) state_.apply(Settings{.dark = start["embed"] != "light"});
  open_first(start.at("fragment"));
  wake();
}

// An embedded stage keeps nothing, so it cannot touch the visitor's own work.
AppState::Options PageWindow::state_options(bool is_embedded) {
  const auto kept = [&](const std::filesystem::path& path) { return is_embedded ? "" : path.string(); };
  return {
      .wake = [this] { wake(); },
      .settings_file = kept(os::config_folder() / "settings.yaml"),
      .recovery_folder = kept(os::state_folder() / "unsaved"),
      .progress_file = kept(os::state_folder() / "progress.yaml"),
      .export_file = [this](Dialog asked_by, const std::string& file) { export_.emplace(asked_by, file); },
      .ask_browser = [this](action::AskBrowser asked) { share(state_, asked, address_); },
      .is_embedded = is_embedded};
}

void PageWindow::open_first(const std::string& fragment) {
  try {
    if (!fragment.empty()) return state_.open({.file = "#" + fragment, .limits = page_limits()});
  } catch (const InputError& error) {
    if (state_.is_embedded()) throw;
    state_.apply(Notice{error_text(error.diagnostics().front()), true});
  }
  const command::Open example{.file = examples().front().file, .limits = page_limits()};
  state_.open(example);
  if (!state_.is_embedded()) state_.open_home(example);
}

void PageWindow::wake() {
  if (!std::exchange(is_woken_, true)) tell("wake");
}

// A page cannot look into a folder, so a scene's source, headers and data are chosen along with it.
void PageWindow::open_files(std::vector<std::string> files) {
  const auto scene = std::ranges::find_if(files, [](const std::string& file) {
    return has_top_key(file, "scenes") || has_top_key(file, "source") || has_top_key(file, "code");
  });
  const auto source = std::ranges::find_if(
      files, [](const std::string& file) { return language_of(file) && ending_of(file) != ".cuh"; });
  if (const auto chief = scene != files.end() ? scene : source; chief != files.end()) files = {*chief};
  state_.apply(action::OpenFiles{std::move(files)});
}

void PageWindow::receive(const Message& message) {
  const std::string kind = message.at("kind");
  if (kind == "draw") return draw();
  if (kind == "poll") {
    if (state_.poll()) wake();
    return draw_notes();
  }
  if (kind == "input") take_event(message, input_);
  if (kind == "resize") viewport_ = {message.at("width"), message.at("height"), message.at("density")};
  if (kind == "open") open_files(message.at("files"));
  if (kind == "visit") state_.apply(action::OpenFiles{{"#" + message.at("fragment").get<std::string>()}});
  if (kind == "notice") state_.apply(Notice{message.at("text"), true});
  if (kind == "left_full_screen") state_.apply(action::Present{std::nullopt});
  if (kind == "closed_notes") state_.apply(action::ShowNotes{false});
  wake();
}

void PageWindow::draw() {
  is_woken_ = false;
  const double now = seconds_now();
  const bool was_presenting = state_.presenting().has_value();
  const Input input = input_.take(main_.ui_memory().typing != UiMemory::Typing::Nothing, now);
  Picture picture = main_.draw(input, viewport_);
  if (state_.dialog() == Dialog::Open || state_.dialog() == Dialog::AddPicture) {
    tell("pick", {{"pictures", state_.dialog() == Dialog::AddPicture}});
    state_.apply(action::ShowDialog{});
    picture = main_.draw(input.without_events(), viewport_);
  }
  if (export_) finish_export();
  painter_.paint(picture);
  if (state_.presenting() && !was_presenting && state_.talk().current() == 0) talk_began_ = now;
  if (const auto copied = main_.take_copied_text()) tell("copy", {{"text", *copied}});
  tell_outcome();
  if (!input_.is_empty()) wake();
  if (const auto due = main_.ui_memory().redraw_at) tell("wake", {{"after", *due - seconds_now()}});
}

void PageWindow::finish_export() {
  const auto [asked_by, file] = *export_;
  try {
    asked_by == Dialog::ExportTalk ? export_talk(state_, file)
                                   : export_picture(main_, painter_, viewport_, file);
    state_.apply(Notice{fmt::format("Downloaded `{}`.", file)});
  } catch (const NotYet&) {
    return;
  } catch (const InputError& error) {
    state_.apply(Notice{error_text(error.diagnostics().front()), true});
  }
  export_.reset();
  wake();
}

void PageWindow::draw_notes() {
  if (!state_.shows_notes()) return;
  const LectureClock clock{fmt::format("{:%H:%M}", fmt::localtime(std::time(nullptr))),
                           static_cast<std::int64_t>((seconds_now() - talk_began_) / 60)};
  const Image image = painter_.capture(main_.draw_notes({1280, 720}, clock));
  os::write_atomically("/tmp/notes", {reinterpret_cast<const char*>(image.pixels.data()),
                                      image.pixels.size() * sizeof(Color)});
  tell("notes", {{"file", "/tmp/notes"}, {"width", image.width}});
}

void PageWindow::tell_outcome() {
  const SpokenText spoken = spoken_text(state_);
  Message scrollable = Message::array();
  for (const Rect& area : main_.ui_memory().scrollable)
    scrollable.push_back({area.x, area.y, area.w, area.h});
  const bool has_arrived = state_.player().state().settled && !state_.tutor().busy();
  const Message shown{{"title", window_title(state_)},
                      {"lesson", spoken.lesson},
                      {"caption", spoken.caption},
                      {"notice", spoken.notice},
                      {"settled", has_arrived},
                      {"typing", main_.ui_memory().typing != UiMemory::Typing::Nothing},
                      {"presenting", state_.presenting().has_value()},
                      {"notes", state_.shows_notes()},
                      {"scrollable", scrollable}};
  if (std::exchange(shown_, shown) != shown) tell("shown", shown);
}

}  // namespace warpwalk::web
