#include "core/lesson/task_data.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/cancel.h"
#include "core/base/phrases.h"
#include "core/dataflow/census.h"
#include "core/exec/location.h"
#include "core/lesson/exhibits.h"
#include "core/scene/expectations.h"

namespace warpwalk {
namespace {

TaskArray task_array(const Buffer& buffer, BufferNumbers numbers) {
  const auto members = static_cast<std::uint32_t>(numbers.size() / buffer.count);
  return {buffer.name, buffer.columns, members, std::move(numbers)};
}

// Who writes each number of one buffer. Over several launches that is not known, and a change must tell.
class Writers {
 public:
  Writers(const Setup& setup, const Preset& preset, const std::string& name)
      : prepared_(prepare(setup.scene, preset, setup.prepare_options())) {
    if (const Buffer* buffer = find_buffer(prepared_.buffers, name))
      before_ = numbers_of(*buffer, prepared_.memory);
    const dataflow::Arrays arrays(prepared_);
    const auto array = arrays.named(name);
    if (!array || !setup.scene.steps.empty()) return;
    dataflow::CensusTaker taker(prepared_, arrays);
    while (taker.work()) throw_if_cancelled();
    census_ = std::move(taker.census.arrays[*array]);
  }

  [[nodiscard]] const dataflow::Written* last_write(std::size_t at) const {
    return census_ ? census_->write_of(at) : nullptr;
  }
  [[nodiscard]] bool wrote(std::size_t at, double number) const {
    return last_write(at) != nullptr || at >= before_.size() || number != before_[at];
  }
  [[nodiscard]] std::string writer_in_words(const dataflow::Written& write) const {
    const Plan& plan = *prepared_.plan;
    return fmt::format(
        "{} on line {}",
        thread_name(plan, write.block, write.thread / plan.warp_width, write.thread % plan.warp_width),
        plan.program().place_of(write.pc).line);
  }

 private:
  Prepared prepared_;
  BufferNumbers before_;
  std::optional<dataflow::ArrayCensus> census_;
};

std::vector<std::size_t> elements_with(const TaskResult& result, Fate fate) {
  std::vector<std::size_t> elements;
  for (std::size_t at = 0; at < result.fates.size(); ++at)
    if (result.fates[at] == fate) elements.push_back(at / result.wanted.members);
  elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
  return elements;
}

std::string element_in_words(const TaskArray& array, std::size_t element) {
  const std::string name = fmt::format("`{}[{}]`", array.name, element);
  if (array.columns == 0) return name;
  return fmt::format("{} (row {}, column {})", name, element / array.columns, element % array.columns);
}

// Of two elements or more, in rising order: "the last 8 elements".
std::string stretch_in_words(const TaskArray& array, const std::vector<std::size_t>& elements) {
  const std::size_t count = elements.size(), first = elements.front(), last = elements.back();
  const std::size_t total = array.numbers.size() / array.members, step = elements[1] - first;
  const auto is_uneven = [&](std::size_t a, std::size_t b) { return b - a != step; };
  if (count == total) return "all " + counted(total, "element");
  if (std::ranges::adjacent_find(elements, is_uneven) != elements.end())
    return fmt::format("{} of the {}", with_commas(count), counted(total, "element"));
  if (step == array.columns && step > 1)
    return fmt::format("{} in column {}", counted(count, "element"), first % step);
  if (step > 1) return fmt::format("{}, {} apart,", counted(count, "element"), step);
  if (first == 0) return "the first " + counted(count, "element");
  return last + 1 == total ? "the last " + counted(count, "element")
                           : fmt::format("elements {} to {}", first, last);
}

// Whether every wrong number is the one that is wanted `shift` places on, where there is such a place.
bool is_shifted(const TaskResult& result, std::ptrdiff_t shift) {
  constexpr int kTooManyForChance = 4;
  int shifted = 0;
  for (std::size_t at = 0; at < result.fates.size(); ++at) {
    if (result.fates[at] != Fate::Wrong || at + shift >= result.fates.size()) continue;
    if (result.got[at] != result.wanted.numbers[at + shift]) return false;
    ++shifted;
  }
  return shifted >= kTooManyForChance;
}

std::string fault_in_words(const TaskResult& result, Fate fate, std::size_t first, const Writers& theirs) {
  const std::vector<std::size_t> elements = elements_with(result, fate);
  const bool is_one = elements.size() == 1;
  const std::string element = element_in_words(result.wanted, elements.front());
  const std::string subject =
      is_one ? element : stretch_in_words(result.wanted, elements) + " of " + ticked(result.wanted.name);
  if (fate == Fate::Unwritten) return fmt::format("{} {} never written.", subject, is_one ? "was" : "were");
  std::string words = fate == Fate::Spoilt ? subject + " should have been left alone. "
                      : is_one             ? ""
                                           : subject + " are wrong. ";
  words += fmt::format("{} is {:.7g}, but should be {:.7g}.", element, result.got[first],
                       result.wanted.numbers[first]);
  if (const dataflow::Written* write = theirs.last_write(first))
    words += fmt::format(" It was last written by {}.", theirs.writer_in_words(*write));
  for (const std::ptrdiff_t shift : {-1, 1})
    if (fate == Fate::Wrong && is_shifted(result, shift))
      return words + fmt::format(" Each holds what belongs one place {} it.", shift < 0 ? "before" : "after");
  return words;
}

}  // namespace

TaskData example_of(const LessonRuns& lesson_runs) {
  const Variant solution = solution_of(lesson_runs.lesson());
  const TaskCase example = solved_case(lesson_runs, solution, lesson_runs.lesson().task->example);
  return data_of(lesson_runs, example, example.setup_for(lesson_runs, solution));
}

TaskData data_of(const LessonRuns& lesson_runs, const TaskCase& checked, const Setup& solution) {
  TaskData data{checked.circumstances, launch_summary(solution.scene, *checked.preset)};
  const Prepared start = prepare(solution.scene, *checked.preset, solution.prepare_options());
  for (const Buffer& buffer : start.buffers)
    if (buffer.filled) data.inputs.push_back(task_array(buffer, numbers_of(buffer, start.memory)));
  for (const Written& name : lesson_runs.lesson().task->results)
    data.results.push_back({task_array(choose_buffer(checked.buffers, name.text, name.place),
                                       checked.wanted[data.results.size()])});
  return data;
}

ResultFault judge_results(TaskData& data, const LessonTask& task, const TaskCase& checked,
                          const Setup& solution, const Setup& attempt, const Fitting& fitting,
                          std::vector<BufferNumbers> got) {
  ResultFault fault;
  for (std::size_t index = 0; index < data.results.size(); ++index) {
    TaskResult& result = data.results[index];
    const BufferNumbers& wanted = result.wanted.numbers;
    result.got = std::move(got[index]);
    result.fates.assign(wanted.size(), Fate::Right);
    const double tolerance = tolerance_for(task, wanted);
    if (all_near(result.got, wanted, tolerance)) continue;
    const Writers ours(solution, *checked.preset, result.wanted.name);
    result.wanted.name = fitting.name_for(result.wanted.name);
    const Writers theirs(attempt, *checked.preset, result.wanted.name);
    for (std::size_t at = 0; at < wanted.size(); ++at)
      if (!is_near(result.got[at], wanted[at], tolerance))
        result.fates[at] = !theirs.wrote(at, result.got[at]) ? Fate::Unwritten
                           : ours.wrote(at, wanted[at])      ? Fate::Wrong
                                                             : Fate::Spoilt;
    // A stretch that is left out may hold a number that is right by chance.
    if (std::ranges::count(result.fates, Fate::Unwritten) > 0)
      for (std::size_t at = 0; at < wanted.size(); ++at)
        if (ours.wrote(at, wanted[at]) && !theirs.wrote(at, result.got[at]))
          result.fates[at] = Fate::Unwritten;
    if (fault.fate != Fate::Right) continue;
    const std::size_t first =
        std::ranges::find_if(result.fates, [](Fate fate) { return fate != Fate::Right; }) -
        result.fates.begin();
    const Fate fate = result.fates[first];
    fault = {fate, fault_in_words(result, fate, first, theirs),
             fmt::format("{}[{}]", result.wanted.name, first / result.wanted.members)};
    if (const dataflow::Written* write = (fate == Fate::Unwritten ? ours : theirs).last_write(first))
      fault.thread = TaskThread{write->block, write->thread};
  }
  return fault;
}

}  // namespace warpwalk
