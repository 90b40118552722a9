// warpwalk mark: marks a folder of answers to a lesson's task.
#include <fmt/core.h>

#include <algorithm>

#include "app/cli/lesson_text.h"
#include "app/cli/progress_line.h"
#include "app/cli/subcommand.h"
#include "app/cli/terminal.h"
#include "core/base/cancel.h"
#include "core/base/input_files.h"
#include "core/base/json.h"
#include "core/base/phrases.h"
#include "core/base/tabular.h"
#include "core/lesson/course.h"
#include "core/marking/marks.h"
#include "core/moment/moment.h"

namespace warpwalk::cli {
namespace {

using Marks = std::vector<SubmissionMark>;

std::string marks_json(const Marks& marks) {
  const auto texts = [](const std::vector<std::string>& all) {
    Json list = Json::list();
    for (const std::string& text : all) list.add(text);
    return list;
  };
  Json list = Json::list();
  for (const SubmissionMark& mark : marks)
    list.add(Json::object()
                 .set("submission", mark.submission)
                 .set("passed", mark.passed())
                 .set("score", mark.score)
                 .set("reasons", texts(mark.reasons))
                 .set("mistakes", texts(mark.mistakes))
                 .set("file", mark.file));
  return list.text();
}

std::string marks_csv(const Marks& marks) {
  std::string text = csv_row({"submission", "passed", "score", "reasons"});
  for (const SubmissionMark& mark : marks) {
    std::string reasons;
    for (const std::string& reason : mark.reasons)
      reasons += (reasons.empty() ? "" : " ") + printable(reason);
    text +=
        csv_row({mark.submission, mark.passed() ? "true" : "false", fmt::format("{}", mark.score), reasons});
  }
  return text;
}

std::string marks_text(const Marks& marks) {
  std::string text;
  for (const SubmissionMark& mark : marks) {
    text += fmt::format("{} {:>4}  {}\n",
                        mark.passed() ? styled(Style::Good, "passed") : styled(Style::Bad, "failed"),
                        percent(mark.score), styled(Style::Name, printable(mark.submission)));
    constexpr std::size_t kIndent = 13;
    for (const std::string& reason : mark.reasons)
      text += std::string(kIndent, ' ') + wrap(printable(reason), kIndent) + "\n";
  }
  return text + "\n";
}

std::string class_summary(const Marks& marks) {
  std::vector<Row> rows;
  for (const CommonMistake& mistake : commonest_mistakes(marks))
    rows.push_back({with_commas(mistake.submissions), mistake.words});
  return fmt::format("{} of {} passed.\n", std::ranges::count_if(marks, &SubmissionMark::passed),
                     counted(marks.size(), "submission")) +
         (rows.empty() ? "" : "The commonest mistakes:\n" + table(rows, "rl"));
}

void write_feedback(const Marks& marks, const Lesson& lesson, const std::filesystem::path& folder) {
  for (const SubmissionMark& mark : marks) {
    std::string text = fmt::format("{}\n{}: {}, {}\n", lesson.title,
                                   printable(mark.file.empty() ? mark.submission : mark.file),
                                   mark.passed() ? "passed" : "not passed", percent(mark.score));
    for (const std::string& reason : mark.reasons) text += "\n" + printable(reason) + "\n";
    if (!mark.moment.empty()) {
      write_output_file(folder / (mark.submission + std::string(kMomentEnding)), mark.moment);
      text += "\nOpen the moment that comes with this in Warpwalk, to step through the case that failed.\n";
    }
    write_output_file(folder / (mark.submission + ".txt"), text);
  }
}

int run_mark(const Arguments& arguments) {
  if (arguments.has("--json") && arguments.has("--csv"))
    throw InputError({}, "choose one of --json and --csv");
  MarkingOptions options{.limits = arguments.limits(), .with_moments = arguments.has("--feedback")};
  options.allowance = {arguments.whole("--max-seconds", options.allowance.processor_seconds, 1),
                       arguments.whole("--max-memory", options.allowance.memory_bytes, 1)};
  options.seed = static_cast<std::uint32_t>(arguments.whole("--seed", options.seed, 1, 1U << 31));
  options.jobs = static_cast<unsigned>(arguments.whole("--jobs", 0, 1, 1024));
  const auto lesson = load_lesson(lesson_named(arguments.text("LESSON")), options.limits);
  const ClassFolder found = read_class_folder(arguments.text("FOLDER"));
  for (const Diagnostic& stray : found.left_out) tell_warning(stray);
  ProgressLine progress;
  options.on_progress = [&](std::size_t done) {
    const std::size_t all = found.submissions.size();
    progress.show(fmt::format("{} {} of {} marked",
                              bar(static_cast<double>(done) / static_cast<double>(all), 30), done, all));
  };
  const CancelOnInterrupt tidily;
  const Marks marks = mark_class(lesson, found.submissions, options);
  progress.clear();
  const bool for_people = !arguments.has("--json") && !arguments.has("--csv");
  print(for_people ? marks_text(marks) : arguments.has("--json") ? marks_json(marks) : marks_csv(marks));
  (for_people ? print : tell)(class_summary(marks));
  if (options.with_moments) write_feedback(marks, *lesson, arguments.text("--feedback"));
  return kSuccess;
}

}  // namespace

Subcommand mark_subcommand() {
  return {"mark",
          "Mark a folder of answers to a lesson's task",
          {{.name = "LESSON",
            .help = "A lesson's or a puzzle's name, number or file",
            .required = true,
            .suggest = lesson_ids},
           required({"FOLDER", "", "It holds a source file, or a folder with one, for each student"}),
           {"--json", "", "Print a list of objects"},
           {"--csv", "", "Print a table for a spreadsheet"},
           {"--feedback", "DIR", "Write each student's reasons there, and a moment of the case that failed"},
           {"--seed", "N", "Chooses the inputs (1)"},
           {"--jobs", "N", "How many to mark at once; by default one for each core"},
           {"--max-seconds", "N", "The processor time for compiling a submission, and for running it (20)"}},
          {"warpwalk mark 2 class", "warpwalk mark 2 class --csv --feedback returned"},
          run_mark};
}

}  // namespace warpwalk::cli
