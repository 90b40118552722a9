#include "app/export/export_job.h"

#include <fmt/core.h>

#include <charconv>
#include <chrono>

#include "app/state/error_text.h"
#include "core/base/cancel.h"
#include "core/base/os.h"
#include "core/base/os_process.h"
#include "core/base/text_file.h"
#include "core/talk/talk_file.h"

namespace warpwalk {
namespace {

// `render --progress` writes lines such as "42%". Returns the text after them.
std::string_view read_progress(std::string_view messages, std::atomic<int>& percent) {
  while (true) {
    int number = 0;
    const char* end = std::from_chars(messages.data(), messages.data() + messages.size(), number).ptr;
    const std::string_view rest = messages.substr(end - messages.data());
    if (!rest.starts_with("%\n")) return messages;
    percent = std::max<int>(percent, number);
    messages = rest.substr(2);
  }
}

}  // namespace

std::vector<std::string> ExportJob::stretch_arguments(const AppState& state) const {
  const TimeWindow stretch = state.time_window();
  Moment moment = state.moment();
  moment.cycle = static_cast<Cycle>(stretch.from);
  moment.comparison.reset();
  os::write_atomically(saved_.path, to_yaml(moment, saved_.path));
  const Cycle until = stretch.span > 0 ? static_cast<Cycle>(stretch.from + stretch.span) : kNever;
  return {
      saved_.path,          "--slide", "--size", "1280x720", "--at", std::to_string(moment.cycle), "--until",
      std::to_string(until)};
}

ExportJob::ExportJob(const AppState& state, Subject subject, std::string file)
    : file_(std::move(file)), saved_("export", subject == Subject::Talk ? kTalkEnding : kMomentEnding) {
  std::vector<std::string> arguments{saved_.path};
  if (subject == Subject::Talk)
    os::write_atomically(saved_.path, to_yaml(state.talk().talk(), Kernels::Compiled));
  if (subject == Subject::Stretch) arguments = stretch_arguments(state);
  if (subject == Subject::Lesson) arguments = {std::filesystem::absolute(state.tutor().lesson().file)};
  if (subject == Subject::Lesson && !state.chosen_preset().empty())
    arguments.insert(arguments.end(), {"--preset", state.chosen_preset()});
  arguments.insert(arguments.begin(), {os::own_program(), "render"});
  arguments.insert(arguments.end(), {"--progress", "--out", std::filesystem::absolute(file_), "--theme",
                                     state.settings().dark ? "dark" : "light"});
  if (state.settings().terms)
    arguments.insert(arguments.end(), {"--terms", std::string(vocabulary_key(*state.settings().terms))});
  done_ = std::async(std::launch::async, [this, arguments] {
    constexpr double kLongestSeconds = 3600;
    const CancelScope scope(cancelled_);

    const os::ProcessResult result =
        os::run_process(arguments, "", kLongestSeconds,
                        [this](std::string_view messages) { read_progress(messages, percent_); });
    const std::string cause(read_progress(result.errors, percent_));
    if (result.status != 0) throw InputError({}, cause.empty() ? "the export failed" : cause);
  });
}

bool ExportJob::report_to(AppState& state) {
  if (state.exporting() && state.exporting()->cancelled) cancelled_ = true;
  if (done_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    state.apply(action::ReportExport{ExportProgress{fmt::format("Exporting `{}`", file_name_of(file_)),
                                                    static_cast<float>(percent_) / 100, cancelled_}});
    return true;
  }
  state.apply(action::ReportExport{});
  try {
    done_.get();
    state.apply(Notice{fmt::format("Wrote `{}`.", file_)});
  } catch (const InputError& error) {
    state.apply(Notice{error_text(error.diagnostics().front()), true});
  } catch (const Cancelled&) {
    state.apply(Notice{"The export was cancelled."});
  }
  return false;
}

}  // namespace warpwalk
