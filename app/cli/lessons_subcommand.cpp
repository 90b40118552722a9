// warpwalk lessons: lists the course, and prints, verifies or exports lessons.
#include <fmt/core.h>

#include "app/cli/lesson_text.h"
#include "app/cli/picture_options.h"
#include "app/cli/run_options.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "app/cli/terms_option.h"
#include "app/export/lesson_html.h"
#include "app/export/lesson_walk.h"
#include "app/export/pages.h"
#include "core/base/input_files.h"
#include "core/base/json.h"
#include "core/base/os.h"
#include "core/base/phrases.h"
#include "core/lesson/course.h"
#include "core/preset/load.h"

namespace warpwalk::cli {
namespace {

std::vector<std::string> chosen_lessons(const Arguments& arguments) {
  std::vector<std::string> files;
  for (const std::string& name : arguments.all("LESSON")) files.push_back(lesson_named(name));
  if (files.empty()) files = course_files();
  if (files.empty()) throw InputError({os::data_folder()}, "the lessons that come with Warpwalk are missing");
  return files;
}

Json lesson_json(const Lesson& lesson) {
  return Json::object()
      .set("id", lesson.id)
      .set("kind", lesson.is_puzzle() ? "puzzle" : "lesson")
      .set("title", lesson.title)
      .set("summary", lesson.summary)
      .set("steps", std::uint64_t{lesson.steps.size()})
      .set("has_task", lesson.task.has_value());
}

Json diagnostics_json(const std::vector<Diagnostic>& diagnostics) {
  Json list = Json::list();
  for (const Diagnostic& each : diagnostics)
    list.add(
        Json::object().set("file", each.place.file).set("line", each.place.line).set("message", each.cause));
  return list;
}

std::unique_ptr<MainWindow> window_for(const Arguments& arguments) {
  auto window = std::make_unique<MainWindow>();
  window->state.apply(Settings{.dark = wants_dark(arguments), .terms = pinned_terms(arguments)});
  window->state.apply(lesson_action::ChooseGpu{arguments.text("--preset")});
  return window;
}

std::string task_report_text(const LessonReport& report) {
  std::string text =
      fmt::format("; the solution passes {}, and the starting code fails", counted(report.cases, "case"));
  if (report.wrong_answers + report.mutants > 0)
    text += fmt::format(", as do {} and {} of {}", counted(report.wrong_answers, "wrong answer"),
                        report.mutants - report.survivors.size(), counted(report.mutants, "mutant"));
  for (const std::string& change : report.survivors) text += "\n         passes too, " + printable(change);
  return text;
}

int verify_lessons(const Arguments& arguments, const std::vector<std::string>& files) {
  Json list = Json::list();
  bool all_pass = true;
  for (const std::string& file : files) {
    LessonRuns lesson_runs(load_lesson(file, arguments.limits()), arguments.limits());
    const bool with_steps = !arguments.has("--only-tasks");
    LessonReport report =
        with_steps ? verify_lesson(lesson_runs, arguments.text("--preset")) : verify_task_alone(lesson_runs);
    if (with_steps && report.errors.empty())
      verify_pictures(*window_for(arguments), file, arguments.limits(), report);
    const bool passes = report.errors.empty();
    all_pass &= passes;
    for (const Diagnostic& error : report.errors) tell_error(error);
    for (const Diagnostic& warning : report.warnings) tell_warning(warning);
    Json survivors = Json::list();
    for (const std::string& change : report.survivors) survivors.add(change);
    list.add(lesson_json(lesson_runs.lesson())
                 .set("surviving_mutants", survivors)
                 .set("passed", passes)
                 .set("errors", diagnostics_json(report.errors))
                 .set("warnings", diagnostics_json(report.warnings)));
    if (arguments.has("--json")) continue;
    print(fmt::format("{} {}: {}, played {} ways{}\n",
                      passes ? styled(Style::Good, "ok    ") : styled(Style::Bad, "failed"),
                      printable(lesson_runs.lesson().id), counted(lesson_runs.lesson().steps.size(), "step"),
                      report.pages, passes && lesson_runs.lesson().task ? task_report_text(report) : ""));
  }
  if (arguments.has("--json")) print(list.text());
  return all_pass ? kSuccess : kFailed;
}

void list_lessons(const Arguments& arguments, const std::vector<std::string>& files) {
  Json list = Json::list();
  std::vector<Row> rows;
  for (const std::string& file : files) {
    const auto lesson = load_lesson(file, arguments.limits());
    list.add(lesson_json(*lesson));
    rows.push_back({styled(Style::Name, printable(lesson->id)), worded(printable(lesson->title)),
                    lesson->is_puzzle() ? "puzzle" : counted(lesson->steps.size(), "step")});
  }
  if (arguments.has("--json")) return print(list.text());
  print(table(rows, "llr") + "\nOpen one by its name or its number, as in `warpwalk 10` or `warpwalk p3`.\n");
}

int run_lessons(const Arguments& arguments) {
  const std::vector<std::string> files = chosen_lessons(arguments);
  std::vector<Preset> presets;
  if (arguments.has("--preset"))
    presets.push_back(load_preset(arguments.text("--preset"), arguments.limits()));
  use_terms(arguments, presets);
  if (arguments.has("--verify"))
    if (const int status = verify_lessons(arguments, files); status != kSuccess) return status;
  for (const auto& [option, write] : {std::pair{"--html", &lessons_html}, std::pair{"--pdf", &lessons_pdf}}) {
    if (!arguments.has(option)) continue;
    write_output_file(arguments.text(option), write(*window_for(arguments), files, arguments.limits()));
    tell(fmt::format("Wrote {}\n", printable(arguments.text(option))));
  }
  if (const std::string folder = arguments.text("--pictures"); arguments.has("--pictures")) {
    const std::size_t saved = save_lesson_pictures(*window_for(arguments), files, arguments.limits(),
                                                   viewport_of(arguments), folder);
    tell(fmt::format("Wrote {} in {}\n", counted(saved, "picture"), printable(folder)));
  }
  if (arguments.has("--verify") || arguments.has("--html") || arguments.has("--pdf") ||
      arguments.has("--pictures"))
    return kSuccess;
  if (!arguments.has("LESSON") || arguments.has("--json"))
    list_lessons(arguments, files);
  else
    for (const std::string& file : files) print_lesson(arguments, file);
  return kSuccess;
}

}  // namespace

Subcommand lessons_subcommand() {
  return {"lessons",
          "List the course, or print, verify or export lessons",
          {{.name = "LESSON",
            .help = "A lesson's name, number or file, to print with its answers; by default the whole course",
            .repeats = true,
            .suggest = lesson_ids},
           {"--verify", "",
            "Play every step with each knob at each value, and try the task's solution, wrong answers and "
            "mutants"},
           {"--only-tasks", "", "With --verify, leave out the steps"},
           {"--html", "FILE", "Write one web page with the pictures, text and questions"},
           {"--pdf", "FILE", "Write a PDF with a page for each step"},
           {"--pictures", "DIR", "Write a PNG of each step"},
           {"--json", "", "Print a list of objects"},
           preset_option("The GPU for the scenes that name none"),
           terms_option(),
           theme_option(),
           size_option()},
          {"warpwalk lessons", "warpwalk lessons 10",
           "warpwalk lessons 10 --html coalescing.html --theme light", "warpwalk lessons 10 --verify"},
          run_lessons};
}

}  // namespace warpwalk::cli
