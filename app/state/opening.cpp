// How files, lessons, talks and new kernels come into the window.
#include <fmt/core.h>

#include "app/state/app_state.h"
#include "app/state/catalogue.h"
#include "app/state/draft.h"
#include "app/state/error_text.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/lesson/course.h"
#include "core/moment/link.h"
#include "core/preset/load.h"

namespace warpwalk {

void AppState::open(command::Open request) {
  const std::optional<std::string> fragment = fragment_of(request.file);
  const bool has_link = fragment && is_link(*fragment);
  if (fragment && !has_link) request.file = shipped_file_named(*fragment);
  if (!has_link && !lesson_file_for(request.file)) request.file = file_or_example(request.file);
  const std::optional<Moment> linked =
      has_link ? std::optional(read_link(*fragment, request.limits)) : std::nullopt;
  if (linked) request.file.clear();
  if (ending_of(request.file) == kTalkEnding) return open_talk({request.file}, request.limits);
  talk_.leave_script();
  if (const auto lesson = lesson_file_for(request.file)) {
    if (!request.preset.empty()) {
      load_preset(request.preset, request.limits);  // A wrong name is refused here, not at every step.
      tutor_.set_preset(request.preset);
    }
    return open_lesson(*lesson, {}, request.limits);
  }
  tutor_.leave();
  limits_ = request.limits;
  if (linked || ending_of(request.file) == kMomentEnding) {
    Moment saved = linked ? *linked : load_moment(request.file, request.limits);
    if (!request.preset.empty()) saved.setup.preset = request.preset;
    if (!saved.comparison) comparison_.kernels.clear();
    show(saved);
  } else {
    if (!request.keep_place) {
      reset_zoom();
      look_.data = {};
      comparison_.kernels.clear();
      if (options_.opens_on_data && !is_bundled(request.file)) jump_to(View::Data);
    }
    document_.expect_new();
    player_.send(request);
    opening_.reset();
    if (!request.keep_place || document_.is_draft()) opening_ = request;
  }
  std::error_code ignored;
  if (!is_bundled(request.file) && std::filesystem::exists(request.file, ignored))
    settings_.remember(request.file);
}

void AppState::open_lesson(const std::string& file, std::optional<std::size_t> step, const Limits& limits) {
  limits_ = limits;
  tutor_.open(file, step, limits);
  need_run();
  screen_ = screen::Run{};
  editing_ = false;
  if (!is_bundled(file)) settings_.remember(file);
}

void AppState::open_talk(const std::vector<std::string>& files, const Limits& limits) {
  limits_ = limits;
  const bool is_one_talk = files.size() == 1 && ending_of(files.front()) == kTalkEnding;
  const bool is_own = is_one_talk && !is_bundled(files.front());
  talk_.open(talk_from(files, limits), is_own ? files.front() : "");
  if (is_own) settings_.remember(files.front());
  if (talk_.step().moment == nullptr) need_run();
}

void AppState::open_home(const command::Open& example) {
  apply(lesson_action::ChooseGpu{example.preset});
  show_screen(screen::Course{});
  if (tutor_.progress_file.progress.lessons.empty()) open_lesson(tour_file(), 0, example.limits);
}

// The window needs a run to draw, even where a first step has none.
void AppState::need_run() {
  if (document_.setup() != nullptr && !document_.is_draft()) return;
  document_.expect_new();
  player_.send(command::Open{.file = examples().front().file, .limits = limits_});
}

void AppState::open_files(const std::vector<std::string>& files) {
  const std::string& first = files.front();
  if (std::ranges::count_if(files, [this](const std::string& file) { return take_in(file); }) > 0) return;
  if (is_picture_file(first) && talk_.active()) return talk_.add_steps(talk_from(files, limits_).steps);
  const bool is_talk = files.size() > 1 || ending_of(first) == kTalkEnding || is_picture_file(first);
  after_asking({.edits = !talk_.holds_edits(), .talk = is_talk}, [this, files, is_talk] {
    screen_ = screen::Run{};
    is_talk ? open_talk(files, limits_) : open({.file = files.front(), .limits = limits_});
  });
}

bool AppState::take_in(const std::string& file) {
  if (has_top_key(file, "lessons") && !has_top_key(file, "scenes")) {
    tutor_.progress_file.take_in(load_progress(file));
    say(fmt::format("Your progress now includes that of `{}`.", file_name_of(file)));
    return true;
  }
  if (!has_top_key(file, "theme")) return false;
  Settings theirs = read_settings(file);
  theirs.recent = settings_.recent;
  settings_ = std::move(theirs);
  say(fmt::format("The settings are now those of `{}`.", file_name_of(file)));
  return true;
}

void AppState::new_kernel(const std::string& text) {
  if (trim(text).starts_with("http") && fragment_of(text)) return open_files({text});
  after_asking({.edits = !talk_.holds_edits()}, [this, text] {
    const Setup* before = document_.setup();
    start_draft(untitled_draft(text, before != nullptr ? before->preset : "", limits_));
    if (!text.empty()) document_.rerun(player_, *document_.setup());
  });
}

void AppState::start_draft(Setup setup, std::vector<Diagnostic> errors) {
  tutor_.leave();
  talk_.leave_script();
  player_.cancel();
  opening_.reset();
  document_.start_draft(std::move(setup), std::move(errors));
  screen_ = screen::Run{};
  presenting_.reset();
  editing_ = true;
  reset_zoom();
  look_.data = {};
  comparison_.kernels.clear();
  jump_to(View::Data);
}

void AppState::follow_opening() {
  const std::optional<command::Open> request = std::exchange(opening_, {});
  const bool cancelled = std::exchange(cancelled_first_, false) && !frame().loaded;
  const bool failed = cancelled || !frame().errors.empty();
  if (!failed || (!shows<screen::Run>() && frame().loaded)) return;
  if (auto draft = request ? draft_of(*request, frame().errors) : std::nullopt) {
    start_draft(*std::move(draft), frame().errors);
    document_.mark_saved();
  } else if (cancelled) {
    new_kernel("");
  } else if (document_.is_draft()) {  // Which shows no errors but its own.
    warn(error_text(frame().errors.front()));
  }
}

}  // namespace warpwalk
