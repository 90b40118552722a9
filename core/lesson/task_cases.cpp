#include "core/lesson/task_cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "core/base/cancel.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/scene/expectations.h"
#include "core/scene/layout.h"

namespace warpwalk {
namespace {

constexpr double kLeftover = 77;

std::vector<Argument*> arguments_of(Scene& scene) {
  std::vector<Argument*> all;
  for (auto* arguments : {&scene.args, &scene.variables, &scene.buffers})
    for (Argument& argument : *arguments) all.push_back(&argument);
  return all;
}

// The number that says how long the arrays are, in a scene that launches just enough blocks to cover them.
Argument* length_argument(Scene& scene) {
  if (scene.grid.volume() != scene.grid.x || scene.block.volume() != scene.block.x || scene.grid.x < 2)
    return nullptr;
  for (Argument& number : scene.args) {
    if (!number.is_one_number() || !number.values[0].whole) continue;
    const std::uint64_t length = number.values[0].magnitude;
    if (divide_up(length, std::uint64_t{scene.block.x}) == scene.grid.x &&
        std::ranges::count(scene.args, length, &Argument::count) > 0)
      return &number;
  }
  return nullptr;
}

void cut_arrays(Scene& scene, std::uint64_t length) {
  Argument* number = length_argument(scene);
  if (number == nullptr) return;
  for (Argument& buffer : scene.args)
    if (buffer.count == number->values[0].magnitude) buffer.count = length;
  number->values[0] = Number::of_unsigned(length);
  scene.grid.x = static_cast<std::uint32_t>(divide_up(length, std::uint64_t{scene.block.x}));
}

std::string settings_in_words(const Lesson& lesson, const KnobSettings& settings) {
  std::string words;
  for (const LessonKnob& knob : lesson.knobs)
    if (const auto value = settings.find(knob.name); value != settings.end())
      words += fmt::format("{}`{}` = {}", words.empty() ? "with " : ", ", knob.name, value->second);
  return words;
}

class CaseMaker {
 public:
  CaseMaker(const LessonRuns& lesson_runs, Variant solution)
      : lesson_runs_(lesson_runs), task_(*lesson_runs.lesson().task), solution_(std::move(solution)) {}

  // Fills in what the solution makes of it.
  [[nodiscard]] TaskCase solved(TaskCase made) const {
    const Setup setup = made.setup_for(lesson_runs_, solution_);
    if (!made.preset) made.preset = std::make_shared<const Preset>(setup.chosen_preset());
    const Outcome outcome = checked_run(setup, *made.preset);
    if (const std::vector<Finding> found = objections_to(outcome); !found.empty())
      throw InputError(
          lesson_runs_.lesson().steps.back().place,
          fmt::format("the solution does not pass{}{}. {}", made.circumstances.empty() ? "" : " ",
                      made.circumstances, found.front().message));
    made.buffers = outcome.prepared.buffers;
    made.wanted.clear();
    for (const Written& name : task_.results)
      made.wanted.push_back(numbers_of(choose_buffer(made.buffers, name.text, name.place), outcome.memory));
    made.instructions = outcome.run.device().instructions;
    return made;
  }

  [[nodiscard]] std::vector<TaskCase> sizes() const {
    std::vector<TaskCase> all{solved({})};
    if (!task_.cases) add_inferred_sizes(all);
    for (const KnobSettings& settings : task_.cases.value_or(std::vector<KnobSettings>{}))
      all.push_back(solved(
          {.settings = settings, .circumstances = settings_in_words(lesson_runs_.lesson(), settings)}));
    std::ranges::stable_sort(all, {}, [](const TaskCase& each) {
      return std::transform_reduce(each.buffers.begin(), each.buffers.end(), std::uint64_t{0}, std::plus(),
                                   std::mem_fn(&Buffer::bytes));
    });
    return all;
  }

  void add_variations(const TaskCase& plain, std::vector<TaskCase>& all) const {
    using enum TaskInput;
    all.push_back(plain);
    all.push_back(varied(plain, Random, solution_.fresh_seed));
    all.back().schedule = all.size();
    std::vector<TaskInput> usual{Negative, Equal, LargestFirst, LargestLast};
    if (lesson_runs_.lesson().format >= 2) usual.push_back(Leftovers);
    for (const TaskInput input : task_.inputs.value_or(usual)) {
      TaskCase made = varied(plain, input, solution_.fresh_seed);
      if (made.fills.empty()) continue;
      std::optional<TaskCase> done = task_.inputs ? solved(made) : solved_if_possible(made);
      if (!done || (!task_.inputs && !is_fair(*done, plain))) continue;
      done->schedule = all.size();
      all.push_back(*std::move(done));
    }
  }

 private:
  [[nodiscard]] std::optional<TaskCase> solved_if_possible(const TaskCase& made) const try {
    return solved(made);
  } catch (const InputError&) {
    return std::nullopt;
  }

  void add_inferred_sizes(std::vector<TaskCase>& all) const {
    Scene scene = lesson_runs_.setup_for(solution_).scene;
    const Argument* number = length_argument(scene);
    if (number == nullptr) return;
    const std::uint64_t whole = number->values[0].magnitude;
    for (const std::uint64_t length : std::set<std::uint64_t>{1, scene.block.x, scene.block.x + 1, whole - 1})
      if (auto done = solved_if_possible(
              {.length = length, .circumstances = fmt::format("with `{}` = {}", number->name, length)}))
        all.push_back(*std::move(done));
  }

  // A solution that gives no numbers, or the same whatever it is given, was not written for such input.
  [[nodiscard]] bool is_fair(const TaskCase& made, const TaskCase& plain) const {
    for (std::size_t result = 0; result < made.wanted.size(); ++result)
      for (std::size_t at = 0; at < made.wanted[result].size(); ++at) {
        const double number = made.wanted[result][at], usual = plain.wanted[result][at];
        if (!std::isfinite(number)) return false;
        const bool is_left_alone = number == kLeftover && usual == 0;
        if (made.input == TaskInput::Leftovers && !is_left_alone &&
            !is_near(number, usual, task_.tolerance.value_or(0)))
          return false;
      }
    if (made.input != TaskInput::Negative) return true;
    const auto other = solved_if_possible(varied(plain, made.input, solution_.fresh_seed + 1));
    return other && other->wanted != made.wanted;
  }

  [[nodiscard]] TaskCase varied(const TaskCase& plain, TaskInput input, std::uint32_t seed) const {
    constexpr const char* kWords[] = {"the blocks and warps in another order",
                                      "negative numbers",
                                      "equal numbers",
                                      "the largest number first",
                                      "the largest number last",
                                      "leftovers in the result's memory"};
    TaskCase made = plain;
    made.input = input;
    made.circumstances +=
        (plain.circumstances.empty() ? "with " : " and ") + std::string(kWords[static_cast<int>(input)]);
    if (input == TaskInput::Random) return made;
    std::mt19937 random(seed);
    Scene scene = plain.setup_for(lesson_runs_, solution_).scene;
    for (const Argument* argument : arguments_of(scene)) {
      const Buffer* buffer = find_buffer(plain.buffers, argument->name);
      if (buffer == nullptr) continue;
      const bool is_result = std::ranges::count(task_.results, buffer->name, &Written::text) > 0;
      if (input == TaskInput::Leftovers && is_result && argument->fill.is_default() && scene.steps.empty())
        made.fills[buffer->name] = Fill::of(kLeftover);
      if (input != TaskInput::Leftovers && argument->fill.kind == Fill::Kind::Random)
        if (auto fill = special_fill(input, *buffer, argument->fill.bound, random))
          made.fills[buffer->name] = *std::move(fill);
    }
    return made;
  }

  // Its numbers are no larger than those of the `random` fill that it stands in for.
  static std::optional<Fill> special_fill(TaskInput input, const Buffer& buffer, std::uint32_t bound,
                                          std::mt19937& random) {
    const Layout layout(*buffer.element);
    const auto is_unsigned = [](const Leaf& leaf) { return name_of(leaf.scalar).starts_with('u'); };
    if (input == TaskInput::Equal) return Fill::of(std::floor(bound / 2.0));
    if (bound < 3 || (input == TaskInput::Negative && std::ranges::any_of(layout.leaves, is_unsigned)))
      return std::nullopt;
    Fill fill;
    for (std::uint64_t at = 0; at < buffer.count * layout.leaves.size(); ++at) {
      const auto inner = static_cast<double>(1 + random() % (bound - 2));
      fill.pattern.push_back(Number::of(input == TaskInput::Negative ? -inner : inner));
    }
    if (input == TaskInput::Negative) return fill;
    fill.pattern.back() = Number::of(0);
    fill.pattern.front() = Number::of(bound - 1);
    if (input == TaskInput::LargestLast) std::ranges::reverse(fill.pattern);
    return fill;
  }

  const LessonRuns& lesson_runs_;
  const LessonTask& task_;
  Variant solution_;
};

}  // namespace

Setup TaskCase::setup_for(const LessonRuns& lesson_runs, const Variant& variant) const {
  Setup setup = lesson_runs.setup_for(variant.with(settings));
  setup.build = Build::Written;
  if (schedule != 0) setup.seed += schedule;
  if (length != 0) cut_arrays(setup.scene, length);
  for (const auto& [name, fill] : fills)
    for (Argument* argument : arguments_of(setup.scene))
      if (argument->name == variant.fitting.name_for(name)) argument->fill = fill;
  return setup;
}

Variant solution_of(const Lesson& lesson) {
  Variant solution = Variant{lesson.steps.back().settings}.with(lesson.task->solution_settings);
  solution.code = lesson.task->solution_code;
  return solution;
}

std::vector<TaskCase> task_cases(const LessonRuns& lesson_runs, std::uint32_t fresh_seed) {
  Variant solution = solution_of(lesson_runs.lesson());
  solution.fresh_seed = fresh_seed;
  const CaseMaker maker(lesson_runs, solution);
  std::vector<TaskCase> all;
  for (const TaskCase& plain : maker.sizes()) maker.add_variations(plain, all);
  return all;
}

TaskCase solved_case(const LessonRuns& lesson_runs, const Variant& solution, KnobSettings settings) {
  const std::string circumstances = settings_in_words(lesson_runs.lesson(), settings);
  return CaseMaker(lesson_runs, solution)
      .solved({.settings = std::move(settings), .circumstances = circumstances});
}

Outcome checked_run(const Setup& setup, const Preset& preset) {
  throw_if_cancelled();
  return run_scene(setup.scene, preset, setup.prepare_options(), {Mode::Cycles, true},
                   [](const Run&) { throw_if_cancelled(); });
}

std::vector<Finding> objections_to(const Outcome& outcome) {
  std::vector<Finding> all = outcome.findings;
  for (Finding note : outcome.notes) {
    if (note.kind == "skipped_barrier") {
      note.message = std::string(before(note.message, " It touches nothing"));
      note.fix =
          "Every thread of a block must reach each barrier. Guard the work with an `if`, and keep the "
          "barrier outside it.";
    }
    if (note.kind == "skipped_barrier" || note.kind == "partly_checked") all.push_back(std::move(note));
  }
  return all;
}

double tolerance_for(const LessonTask& task, const BufferNumbers& wanted) {
  constexpr double kForRounding = 1e-4;
  const auto is_fraction = [](double number) {
    return std::isfinite(number) && number != std::trunc(number);
  };
  return task.tolerance.value_or(std::ranges::any_of(wanted, is_fraction) ? kForRounding : 0);
}

bool all_near(const BufferNumbers& got, const BufferNumbers& wanted, double tolerance) {
  return std::ranges::equal(got, wanted, [&](double a, double b) { return is_near(a, b, tolerance); });
}

}  // namespace warpwalk
