#include "core/marking/marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/cores.h"
#include "core/base/os.h"
#include "core/base/os_native.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/yaml_writer.h"
#include "core/compile/source_files.h"
#include "core/dataflow/inquiry.h"
#include "core/lesson/task.h"
#include "core/session/data_story.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

// No wanted values stand beside it, so it selects the first wrong element, whose sources then light up.
Moment moment_to_hand_back(const TaskFailure& failure, const Loaded& loaded) {
  Moment moment = moment_of(failure);
  if (failure.has_finding || failure.fault.element.empty()) return moment;
  try {
    const dataflow::Arrays arrays(loaded);
    const dataflow::Element element = element_named(arrays, failure.fault.element);
    moment.selection.cell = cell_for(arrays, {element.array, element.first}, 0);
  } catch (const InputError&) {
    return moment;  // The attempt gives its array another shape.
  }
  return moment;
}

// A header is provided if the starting code names it, directly or through another, or if the solution finds
// it in an `include` folder. Any other is part of the solution.
Assignment assignment_of(LessonRuns& lesson_runs) {
  const Variant start{lesson_runs.lesson().steps.back().settings};
  const Loaded& solution = lesson_runs.experiment(solution_of(lesson_runs.lesson()))->loaded();
  const std::string answer = solution.program().place_of(solution.program().functions[0].entry).file;
  Assignment assignment{solution.signature.name, source_of(lesson_runs.setup_for(start).scene).text,
                        solution.source.language};
  std::vector<std::string> headers = solution.compiled->included_files;
  if (const auto started = lesson_runs.experiment(start); started->refusal().empty())
    std::ranges::copy(started->loaded().compiled->included_files, std::back_inserter(headers));
  const std::string home = files_of(solution.source).folder;
  std::string given = assignment.starting_code;
  std::error_code ignored;
  for (const std::string& header : headers) {
    std::vector<std::string> folders = absolute_include_folders(solution.source);
    std::erase_if(folders, [&](const std::string& folder) {
      return !lies_under(header, folder) || lies_under(answer, folder);
    });
    if (contains(given, file_name_of(header))) {
      folders = absolute_include_folders(solution.source);
      folders.push_back(home);
    }
    if (folders.empty() || fs::equivalent(header, answer, ignored)) continue;
    given += contents_of(header);
    for (const std::string& folder : folders)
      assignment.headers[fs::relative(header, folder, ignored)] = contents_of(header);
  }
  return assignment;
}

std::string mark_yaml(const SubmissionMark& mark) {
  return yaml::Value::map()
      .set("file", mark.file)
      .set("score", mark.score)
      .set("reasons", yaml::Value::list_of(mark.reasons))
      .set("mistakes", yaml::Value::list_of(mark.mistakes))
      .text();
}

SubmissionMark read_mark(const yaml::Node& node) {
  SubmissionMark mark{.file = node.at("file").text(), .score = node.at("score").real()};
  for (const yaml::Node& reason : node.at("reasons").items()) mark.reasons.push_back(reason.text());
  for (const yaml::Node& mistake : node.at("mistakes").items()) mark.mistakes.push_back(mistake.text());
  return mark;
}

class ClassMarker {
 public:
  ClassMarker(const std::shared_ptr<const Lesson>& lesson, const MarkingOptions& options)
      : options_(options),
        lesson_runs_(lesson, options.limits),
        checker_(lesson_runs_, options.seed),
        assignment_(assignment_of(lesson_runs_)) {
    for (const TaskVerdict& verdict : checker_.mark(solution_of(*lesson)).verdicts)
      if (!verdict.met)
        throw InputError(lesson->steps.back().place,
                         "the task's own solution does not pass. " + verdict.message);
  }

  // In the submission's own process. The mark is saved first, in case making the moment is too much for it.
  void mark_into(const fs::path& folder, const fs::path& submission) {
    const fs::path readable = folder / "code";
    SubmissionMark mark;
    bool has_rivals = false;
    Variant attempt = solution_of(lesson_runs_.lesson());  // A file cannot turn the task's knobs.
    try {
      StagedSource source = stage_submission(submission, assignment_, readable);
      mark.file = source.name;
      has_rivals = source.has_rivals;
      attempt.code = std::move(source.code);
      attempt.fitting = {source.file, readable};
    } catch (const InputError& error) {
      return os::write_atomically(folder / "mark", mark_yaml({.reasons = {error.diagnostics().front().cause},
                                                              .mistakes = {"no_source"}}));
    }
    const TaskMark marked = checker_.mark(attempt);
    mark.score = std::floor(marked.score * 100) / 100;
    if (!marked.passed() && trim(*attempt.code) == trim(assignment_.starting_code))
      mark = {
          .file = mark.file, .reasons = {"This is the starting code, unchanged."}, .mistakes = {"unchanged"}};
    for (TaskVerdict verdict : marked.verdicts) {
      if (verdict.met) continue;
      replace_all(verdict.message, fs::path(attempt.fitting.file).parent_path().string() + "/", "");
      replace_all(verdict.message, readable.string(), "");
      if (contains(verdict.message, "crashed on this file")) verdict.message += ". " + allowance_in_words();
      mark.reasons.emplace_back(first_bytes(verdict.message, kLongestReason));
      if (std::ranges::count(mark.mistakes, verdict.mistake) == 0) mark.mistakes.push_back(verdict.mistake);
    }
    if (has_rivals && !marked.passed())
      mark.reasons.push_back(fmt::format("Of the submission's sources, {} was marked.", ticked(mark.file)));
    os::write_atomically(folder / "mark", mark_yaml(mark));
    if (!options_.with_moments || !marked.failure) return;
    Experiment failed(marked.failure->setup);
    os::write_atomically(
        folder / "moment",
        pack_moment(moment_to_hand_back(*marked.failure, failed.loaded()), failed.loaded()).text);
  }

  [[nodiscard]] SubmissionMark collect(const fs::path& folder) const {
    const std::string saved = contents_of(folder / "mark");
    if (saved.empty())
      return {.reasons = {"The submission could not be run to its end. " + allowance_in_words()},
              .mistakes = {"too_long"}};
    SubmissionMark mark = read_mark(yaml::parse(saved, "mark"));
    mark.moment = contents_of(folder / "moment");
    return mark;
  }

 private:
  static constexpr std::size_t kLongestReason = 1000;

  [[nodiscard]] std::string allowance_in_words() const {
    return fmt::format("Compiling and running may each take {} s and {} of memory.",
                       options_.allowance.processor_seconds, format_bytes(options_.allowance.memory_bytes));
  }

  const MarkingOptions& options_;
  LessonRuns lesson_runs_;
  TaskChecker checker_;
  Assignment assignment_;
};

std::string mistake_in_words(const std::string& mistake) {
  static const std::map<std::string, std::string> kWords = {
      {"barrier_divergence", "Some threads skip a barrier"},
      {"deadlock", "Threads wait for ever"},
      {"endless_loop", "A loop never ends"},
      {"limit", "Right, but over a limit"},
      {"no_source", "No source that can be read"},
      {"out_of_bounds", "An access outside its array"},
      {"race", "A race"},
      {"refused", "Does not compile or launch"},
      {"signature", "Not the task's kernel and parameters"},
      {"skipped_barrier", "Some threads skip a barrier"},
      {"spoilt", "Writes what should be left alone"},
      {"too_long", "Takes too long, or too much memory"},
      {"unchanged", "The starting code, unchanged"},
      {"uninitialized", "Reads what nobody has written"},
      {"unwritten", "Some results are never written"},
      {"wrong_value", "Wrong results"}};
  const auto known = kWords.find(mistake);
  return known == kWords.end() ? "The finding " + ticked(mistake) : known->second;
}

}  // namespace

std::vector<SubmissionMark> mark_class(const std::shared_ptr<const Lesson>& lesson,
                                       const std::vector<fs::path>& submissions,
                                       const MarkingOptions& options) {
  if (!lesson->task) throw InputError({lesson->file}, "this lesson has no `task` to mark");
  ClassMarker marker(lesson, options);
  const os::TemporaryFolder scratch;
  const auto folder_of = [&](std::size_t index) {
    return fs::absolute(scratch.file(std::to_string(index))).lexically_normal();
  };
  std::vector<SubmissionMark> marks(submissions.size());
  std::size_t done = 0;
  os::run_apart(
      submissions.size(), count_cores(options.jobs), options.allowance,
      [&](std::size_t index) { marker.mark_into(folder_of(index), submissions[index]); },
      [&](std::size_t index) {
        marks[index] = marker.collect(folder_of(index));
        marks[index].submission = submissions[index].filename();
        std::error_code ignored;
        fs::remove_all(folder_of(index), ignored);
        if (options.on_progress) options.on_progress(++done);
      });
  return marks;
}

std::vector<CommonMistake> commonest_mistakes(const std::vector<SubmissionMark>& marks) {
  std::map<std::string, std::size_t> counts;
  for (const SubmissionMark& mark : marks)
    for (const std::string& mistake : mark.mistakes) ++counts[mistake_in_words(mistake)];
  std::vector<CommonMistake> all;
  for (const auto& [words, count] : counts) all.push_back({words, count});
  std::ranges::stable_sort(all, std::greater(), &CommonMistake::submissions);
  return all;
}

}  // namespace warpwalk
