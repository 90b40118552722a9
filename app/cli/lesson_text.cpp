#include "app/cli/lesson_text.h"

#include <filesystem>

#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/lesson/course.h"
#include "core/lesson/script.h"

namespace warpwalk::cli {

std::string lesson_named(const std::string& name) {
  std::error_code ignored;
  const auto file = std::filesystem::is_regular_file(name, ignored) ? name : lesson_file_for(name);
  if (!file)
    throw InputError({}, "there is no lesson or file " + ticked(name) + did_you_mean(name, lesson_ids()));
  return *file;
}

void print_lesson(const Arguments& arguments, const std::string& file) {
  LessonRuns lesson_runs(load_lesson(file, arguments.limits()), arguments.limits());
  print(styled(Style::Heading, printable(lesson_runs.lesson().title)) + "\n");
  for (std::size_t step = 0; step < lesson_runs.lesson().steps.size(); ++step) {
    const Variant variant = variant_for(lesson_runs.lesson(), step, arguments.text("--preset"));
    const Vocabulary vocabulary =
        vocabulary_for(*lesson_runs.experiment(variant)->preset, pinned_terms(arguments));
    const std::string script = page_script(compose_page(lesson_runs, step, variant), vocabulary);
    print("\n");
    for (const std::string_view line : lines_of(script)) print(printable(line) + "\n");
  }
}

}  // namespace warpwalk::cli
