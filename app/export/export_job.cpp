#include "app/export/export_job.h"

#include <fmt/core.h>

#include <charconv>
#include <chrono>

#include "core/base/cancel.h"
#include "core/base/os.h"
#include "core/base/os_process.h"
#include "core/base/text_file.h"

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

ExportJob::ExportJob(const Desk& desk, std::string file) : file_(std::move(file)) {
  const TimeWindow stretch = desk.time_window;
  Moment moment = desk.moment();
  moment.cycle = static_cast<Cycle>(stretch.from);
  const std::string saved = moment_file_.path;
  os::write_atomically(saved, to_yaml(moment, saved));
  std::vector<std::string> arguments{os::own_program(), "render", saved, "--slide", "--progress"};
  const auto add = [&](const char* option, std::string_view value) {
    arguments.emplace_back(option);
    arguments.emplace_back(value);
  };
  add("--out", std::filesystem::absolute(file_).string());
  add("--at", std::to_string(moment.cycle));
  if (stretch.span > 0) add("--until", std::to_string(static_cast<Cycle>(stretch.from + stretch.span)));
  add("--size", "1280x720");
  add("--theme", desk.settings.dark ? "dark" : "light");
  add("--terms", vocabulary_key(desk.vocabulary()));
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

bool ExportJob::report_to(Desk& desk) {
  if (desk.exporting && desk.exporting->cancelled) cancelled_ = true;
  if (done_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    desk.exporting = {fmt::format("Exporting `{}`", file_name_of(file_)), static_cast<float>(percent_) / 100,
                      cancelled_};
    return true;
  }
  desk.exporting.reset();
  try {
    if (desk.attempt([&] { done_.get(); })) desk.say(fmt::format("Wrote `{}`.", file_));
  } catch (const Cancelled&) {
    desk.say("The export was cancelled.");
  }
  return false;
}

}  // namespace warpwalk
