// A lesson as its file describes it: scenes, knobs, steps and a task. docs/lessons.md explains each key.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/yaml.h"
#include "core/compare/chart.h"
#include "core/lesson/event.h"
#include "core/session/data_story.h"

namespace warpwalk {

// Choosing the scene works like turning a knob of this name.
inline constexpr const char* kSceneKnob = "scene";

struct LessonKnob {
  struct Stop {
    std::string value, label;
  };
  std::string name, label;
  std::string start;
  std::vector<Stop> stops;
};

// What fills the screen beside a step's text.
enum class Exhibit : std::uint8_t {
  Stage,
  Code,
  Figures,
  Buffers,
  HardwareLevels,
  Occupancy,
  Roofline,
  Timeline
};
enum class Aside : std::uint8_t { None, Values, Occupancy, Roofline, Instructions, Findings };

struct Question {
  struct Choice {
    Written label, right_if;  // Either these, or ...
    Written value;            // ... a formula that is right if it equals the answer.
    Written why;
  };
  Written prompt, answer, then;
  std::vector<Choice> choices;
  bool covers = true;  // The code stands in for the picture until the learner has answered.
};

// One of several runs that a step sets side by side.
struct ComparedRun {
  Written label;
  KnobSettings settings;
};

struct ChartPlan {
  Written title;
  std::vector<std::pair<Written, Written>> series;  // Each one's name and formula.
  Measure measure = Measure::Number;
};

struct TablePlanRow {
  Written label;
  std::vector<Written> cells;  // One for each run, or one for them all.
};

struct LessonStep {
  Written title, text;
  KnobSettings settings;           // Of every knob, and the scene.
  std::vector<std::string> knobs;  // Those that the learner may turn.
  LessonEvent at;
  std::optional<LessonEvent> from;   // The step plays from here to `at`.
  std::optional<double> host_share;  // Of the host's timeline.
  std::optional<Written> lane;
  bool by_instruction = false;  // The Warp and Lane views show instructions in place of statements.
  std::vector<Written> claims;  // What the text takes for granted.
  bool may_be_refused = false;

  Exhibit exhibit = Exhibit::Stage;
  View view = View::Chip;
  DataLook data;
  std::optional<Written> element;  // Selected in the Data view.
  Aside aside = Aside::None;
  std::array<double, 3> camera{1, 0.5, 0.5};
  std::vector<Written> highlights, lines;
  std::vector<Written> buffers;
  BufferView buffer_view = BufferView::Table;
  std::vector<ComparedRun> runs;
  std::string runs_knob;  // If the runs are one knob's stops.
  std::vector<ChartPlan> charts;
  std::vector<TablePlanRow> table;

  std::optional<Question> question;
  Place place;
};

// What a task's `random` fills are replaced by. Leftovers go into the results, as in fresh GPU memory.
enum class TaskInput : std::uint8_t { Random, Negative, Equal, LargestFirst, LargestLast, Leftovers };

// The last step, whose scene holds the starting code.
struct LessonTask {
  struct Limit {
    Written figure, label;
    double most = 0;
  };
  // A typical wrong answer, and the kind of mistake that marking must find in it.
  struct Wrong {
    std::string code, mistake;
    Place place;
  };
  std::vector<Written> hints;
  std::optional<std::string> solution_code;
  KnobSettings solution_settings;
  Written solution_text;
  std::vector<Written> results;  // The buffers that must match the solution's.
  std::optional<double> tolerance;
  std::vector<Limit> limits;
  // Where the file names none, marking tries what the scene and the solution allow.
  std::optional<std::vector<KnobSettings>> cases;
  std::optional<std::vector<TaskInput>> inputs;
  KnobSettings example;  // For the picture of what is wanted.
  std::vector<Wrong> wrong;
  std::vector<Written> harmless;  // Mutants that are right too.
};

struct Lesson {
  std::string id, file;  // The id is the file's name without its ending.
  std::uint64_t format = 1;
  std::string title, summary;
  std::string language = "en";
  std::vector<yaml::Entry> scenes;  // Read only once their knobs are known.
  std::vector<LessonKnob> knobs;
  std::vector<LessonStep> steps;
  std::optional<LessonTask> task;
  std::size_t cover = 0;           // The step whose picture stands for the lesson.
  std::vector<std::string> files;  // Itself, and the solution's.

  [[nodiscard]] const LessonKnob* knob(std::string_view name) const;
  [[nodiscard]] bool is_task(std::size_t step) const { return task && step + 1 == steps.size(); }
  [[nodiscard]] bool is_puzzle() const { return is_task(0); }
};

// Shared, since a LessonRuns keeps it too. Throws InputError.
std::shared_ptr<const Lesson> load_lesson(const std::string& file, const Limits& limits = {});

}  // namespace warpwalk
