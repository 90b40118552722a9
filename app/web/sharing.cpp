#include "app/web/sharing.h"

#include <fmt/core.h>

#include "app/export/headless.h"
#include "app/export/pages.h"
#include "app/state/catalogue.h"
#include "app/web/bridge.h"
#include "app/web/page_window.h"
#include "core/base/os.h"
#include "core/base/text_file.h"
#include "core/moment/link.h"
#include "core/talk/talk_file.h"
#include "render/canvas/encode.h"

namespace warpwalk::web {
namespace {

// It is not kept in the browser's storage.
void download(const std::string& name, std::string_view bytes) {
  const std::string file = "/tmp/" + file_name_of(name);
  os::write_atomically(file, bytes);
  tell("download", {{"file", file}});
}

std::string link_to_moment(const AppState& state) {
  return link_to(pack_moment(state.moment(), *state.frame().loaded));
}

void copy_link(AppState& state, const std::string& address) {
  const Tutor& tutor = state.tutor();
  // At its task, a lesson's run is the learner's own code.
  const bool is_lesson =
      tutor.active() && !tutor.at_task() && state.shows<screen::Run>() && is_bundled(tutor.lesson().file);
  const std::string name = is_lesson ? std::filesystem::path(tutor.lesson().file).stem().string() : "";
  tell("copy", {{"text", address + "#" + (is_lesson ? name : link_to_moment(state))}});
  state.apply(Notice{is_lesson ? "Copied a link to this lesson."
                               : "Copied a link. It holds the kernel, its launch, the GPU and this moment."});
}

}  // namespace

void share(AppState& state, action::AskBrowser asked, const std::string& address) {
  using enum action::AskBrowser;
  if (asked == DownloadProgress) download("progress.yaml", to_yaml(state.tutor().progress_file.progress));
  if (asked == DownloadSettings) download("settings.yaml", to_yaml(state.settings()));
  if (asked == CopyLink) copy_link(state, address);
  if (asked != CopyEmbedCode) return;
  const std::string source =
      fmt::format("{}?embed={}#{}", address, state.settings().dark ? "dark" : "light", link_to_moment(state));
  tell("copy",
       {{"text",
         fmt::format(
             R"(<iframe src="{}" title="Warpwalk" width="960" height="600" style="border: 0"></iframe>)",
             xml_text(source))}});
  state.apply(Notice{"Copied the code of a frame that shows this stage in another page."});
}

void export_picture(MainWindow& window, Painter& painter, Viewport viewport, const std::string& file) {
  const Picture picture = window.state.shows<screen::Run>()
                              ? window.draw_slide({1920, 1080}, window.state.player().shown_time())
                              : window.draw({.seconds = seconds_now()}, viewport);
  download(file, ending_of(file) == ".svg" ? to_svg(picture) : to_png(painter.capture(picture)));
}

void export_talk(const AppState& state, const std::string& file) {
  const std::string copy = "/tmp/export" + std::string(kTalkEnding);
  os::write_atomically(copy, to_yaml(state.talk().talk(), Kernels::Compiled));
  MainWindow unseen;
  unseen.state.apply(state.settings());
  open_talk_on(unseen.state, {copy}, 0, page_limits());
  download(file, talk_html(unseen, std::filesystem::path(file).stem(), {}));
}

}  // namespace warpwalk::web
