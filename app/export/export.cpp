#include "app/export/export.h"

#include <fmt/core.h>

#include "app/export/headless.h"
#include "app/export/lesson_html.h"
#include "app/export/pages.h"
#include "app/export/scratch_path.h"
#include "core/base/cancel.h"
#include "core/base/encoding.h"
#include "core/base/input_files.h"
#include "core/base/os.h"
#include "core/base/os_process.h"
#include "core/base/text_file.h"
#include "core/narration/data_caption.h"
#include "core/narration/transcript.h"
#include "core/talk/talk_file.h"
#include "render/canvas/encode.h"
#include "render/gl/offscreen.h"

namespace warpwalk {
namespace {

struct FilmPlan {
  double from, until;  // In cycles.
  int frames;
};

// As FOLDER/00000.png and so on.
void write_frames(MainWindow& window, const ExportRequest& request, const FilmPlan& plan,
                  const std::filesystem::path& folder) {
  // Video codecs work on pairs of pixels.
  const Viewport viewport{2 * std::floor(request.viewport.width / 2),
                          2 * std::floor(request.viewport.height / 2)};
  Offscreen offscreen(window.fonts());
  for (int i = 0; i < plan.frames; ++i) {
    throw_if_cancelled();
    // The last part of the work is ffmpeg's.
    if (request.progress) request.progress(0.9F * static_cast<float>(i) / static_cast<float>(plan.frames));
    const double time = plan.from + (plan.until - plan.from) * i / (plan.frames - 1);
    window.state.apply(command::Seek{static_cast<Cycle>(std::ceil(time))});
    window.state.tick(0);
    window.state.apply(action::HoldAt{time});
    const Picture picture = request.slide ? window.draw_slide(viewport, time) : window.draw({}, viewport);
    os::write_atomically(folder / fmt::format("{:05}.png", i),
                         to_png(offscreen.painter().capture(picture), PngEffort::Fast));
  }
}

void export_film(MainWindow& window, const ExportRequest& request) {
  constexpr double kLongestEncodingSeconds = 1800;
  const auto ffmpeg = os::find_program("ffmpeg");
  if (!ffmpeg)
    throw InputError(
        {request.file},
        "a film needs `ffmpeg`, which is not installed; on Debian, run `sudo apt install ffmpeg`");
  const bool gif = ending_of(request.file) == ".gif";
  const int rate = gif ? 20 : 30;
  const Cycle from = window.state.frame().now;
  const Cycle until = std::min(request.until, window.state.frame().last_cycle());
  if (until <= from)
    throw InputError(
        {request.file},
        fmt::format("a film must end after it starts, but this one runs from cycle {} to {}", from, until));

  const CancelOnInterrupt tidily;
  const ScratchPath folder("film");
  write_frames(window, request,
               {static_cast<double>(from), static_cast<double>(until),
                std::max(2, static_cast<int>(request.seconds * rate))},
               folder.path);
  const std::string film = folder.path / (gif ? "film.gif" : "film.mp4");
  std::vector<std::string> arguments{
      *ffmpeg, "-loglevel", "error", "-framerate", std::to_string(rate), "-i", folder.path / "%05d.png"};
  if (gif)
    arguments.insert(arguments.end(),
                     {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none", film});
  else
    arguments.insert(arguments.end(), {"-pix_fmt", "yuv420p", "-crf", "18", "-movflags", "+faststart", film});
  const os::ProcessResult result = os::run_process(arguments, "", kLongestEncodingSeconds);
  if (result.status != 0)
    throw InputError({request.file}, "`ffmpeg` could not make the film: " + result.errors);
  write_output_file(request.file, read_file(film, ~0ULL, ""));
  if (request.progress) request.progress(1);
}

void export_transcript(const AppState& state, const ExportRequest& request) {
  Session session;
  for (const Command& command : commands_for(state.moment())) session.apply(command);
  session.apply(command::FollowData{state.look().view == View::Data});
  session.finish_work();
  std::string text = data_description(*session.frame(), state.look().data);
  session.apply(command::FollowData{false});
  if (!text.empty()) text += "\n";
  text = rewrite(text + transcript(session, request.until), state.vocabulary());
  std::erase(text, '`');
  write_output_file(request.file, printable(text));
}

std::string all_steps(MainWindow& window, const ExportRequest& request) {
  const AppState& state = window.state;
  const std::string ending = ending_of(request.file), title = std::filesystem::path(request.file).stem();
  const Limits limits = state.frame().loaded->setup.limits;
  if (state.talk().active() && ending == kTalkEnding)
    return to_yaml(state.talk().talk(), Kernels::Compiled, limits);
  if (state.talk().active())
    return (ending == ".pdf" ? talk_pdf : talk_html)(window, title, request.progress);
  if (state.tutor().active() && ending != kTalkEnding)
    return (ending == ".pdf" ? lessons_pdf : lessons_html)(window, {state.tutor().lesson().file}, limits);
  if (ending == ".pdf") return slide_pdf(window, title);
  throw InputError({request.file}, ending == kTalkEnding ? "a talk is made of several moments"
                                                         : "only a talk or a lesson makes a web page");
}

}  // namespace

bool is_stretch(const std::string& file) {
  const std::string ending = ending_of(file);
  if (ending == ".gif" || ending == ".mp4" || ending == ".txt") return true;
  if (ending == ".png" || ending == ".svg" || ending == ".pdf" || ending == ".html" ||
      ending == kMomentEnding || ending == kTalkEnding)
    return false;
  throw InputError({file},
                   "the name must end in .png, .svg, .pdf, .html, .gif, .mp4, .txt, .moment or .talk");
}

std::string export_file(MainWindow& window, const ExportRequest& request) {
  const std::string ending = ending_of(request.file);
  if (ending == kMomentEnding) return window.state.write_moment(request.file).text();
  if (ending == ".pdf" || ending == ".html" || ending == kTalkEnding) {
    write_output_file(request.file, all_steps(window, request));
  } else if (ending == ".txt") {
    export_transcript(window.state, request);
  } else if (is_stretch(request.file)) {
    export_film(window, request);
  } else {
    const auto now = static_cast<double>(window.state.frame().now);
    save_picture(
        request.slide ? window.draw_slide(request.viewport, now) : settled_picture(window, request.viewport),
        request.file, window.fonts());
  }
  return {};
}

}  // namespace warpwalk
