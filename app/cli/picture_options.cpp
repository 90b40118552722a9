#include "app/cli/picture_options.h"

#include <charconv>

#include "app/cli/run_options.h"
#include "app/state/catalogue.h"
#include "core/base/phrases.h"
#include "core/base/text_file.h"
#include "core/lesson/course.h"

namespace warpwalk::cli {
namespace {

std::vector<std::string> theme_words() { return {"dark", "light"}; }

std::vector<std::string> openable_words() {
  std::vector<std::string> words = example_words();
  for (const Example& talk : example_talks()) words.push_back(talk.id);
  for (const std::string& id : lesson_ids()) words.push_back(id);
  return words;
}

}  // namespace

Option theme_option() {
  return {.name = "--theme", .value = "THEME", .help = list_of(theme_words()), .suggest = theme_words};
}
Option size_option() { return {"--size", "WxH", "In pixels, such as 1920x1080"}; }

Option file_option() {
  return {.name = "FILE",
          .help =
              "A scene, a kernel source, a moment, a talk or a lesson, or the name of one that comes with "
              "Warpwalk. Several moments make a talk",
          .repeats = true,
          .suggest = openable_words};
}

Options picture_options() {
  return {preset_option(),
          kernel_option(),
          include_option(),
          define_option(),
          build_option(Build::Written),
          seed_option(),
          {"--step", "N", "Of a lesson or a talk; by default where you stopped, or the first"},
          theme_option(),
          size_option()};
}

command::Open open_request(const Arguments& arguments) {
  return {file_or_example(arguments.has("FILE") ? arguments.all("FILE").front() : examples().front().file),
          arguments.text("--preset"),
          arguments.text("--kernel"),
          build_of(arguments, Build::Written),
          arguments.whole("--seed", 0),
          arguments.limits(),
          false,
          source_flags_of(arguments)};
}

std::vector<std::string> talk_files(const Arguments& arguments) {
  std::vector<std::string> files = arguments.all("FILE");
  std::ranges::transform(files, files.begin(), file_or_example);
  if (files.size() == 1 && ending_of(files.front()) != kTalkEnding) files.clear();
  return files;
}

std::optional<std::size_t> chosen_step(const Arguments& arguments, const command::Open& open) {
  if (!arguments.has("--step")) return std::nullopt;
  if (const std::vector<std::string> files = talk_files(arguments); !files.empty())
    return arguments.whole("--step", 1, 1, talk_from(files, open.limits).steps.size()) - 1;
  const auto file = lesson_file_for(open.file);
  if (!file) throw InputError({}, "`--step` goes only with a lesson or a talk");
  return arguments.whole("--step", 1, 1, load_lesson(*file, open.limits)->steps.size()) - 1;
}

bool wants_dark(const Arguments& arguments) { return arguments.choice("--theme", theme_words()) == 0; }

Viewport viewport_of(const Arguments& arguments) {
  const std::string text = arguments.text("--size", "1600x900");
  const char* end = text.data() + text.size();
  int width = 0, height = 0;
  const char* cross = std::from_chars(text.data(), end, width).ptr;
  const bool well_formed =
      cross != end && (*cross == 'x' || *cross == 'X') && std::from_chars(cross + 1, end, height).ptr == end;
  if (!well_formed || std::min(width, height) < 64 || std::max(width, height) > 8192)
    throw InputError({}, "`--size` must be a width and a height from 64 to 8192, such as `1920x1080`, not " +
                             ticked(text));
  return {static_cast<float>(width), static_cast<float>(height)};
}

}  // namespace warpwalk::cli
