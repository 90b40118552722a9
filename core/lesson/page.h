// One step of a lesson with every number worked out and its moment found: all that showing it needs.
#pragma once

#include "core/compare/chart.h"
#include "core/lesson/lesson_runs.h"
#include "core/lesson/prose.h"
#include "core/lesson/task_data.h"
#include "core/moment/moment.h"

namespace warpwalk {

struct Listing {
  std::string title, code;
  std::string launch;      // "4 blocks of 256 threads · `n` = 1000"
  std::vector<int> lines;  // Those to point at.
};

struct FigureTable {
  std::vector<Prose> columns;
  std::vector<std::vector<Prose>> rows;  // Each starts with its label.
};

// What places a run on the roofline.
struct RoofPoint {
  std::string label;
  double operations = 0, dram_bytes = 0, cycles = 0;
};

struct PageQuestion {
  struct Choice {
    Prose label, why;
    bool right = false;
  };
  Prose prompt;
  std::vector<Choice> choices;  // Exactly one is right.
  [[nodiscard]] std::size_t answer() const;
};

struct Page {
  std::size_t step = 0;
  Variant variant;
  std::string title;
  Prose text;
  std::optional<PageQuestion> question;  // As it stands before any knob is turned.
  Prose explanation;                     // Shown once it has been answered.
  std::vector<Prose> hints;
  Prose solution;
  Listing solution_listing;
  TaskData example;  // What the task is given, and what it must make of it.

  std::optional<Moment> moment;  // None if the launch is refused.
  std::string refusal;
  std::optional<Cycle> plays_from;
  std::optional<double> host_microseconds;
  std::vector<Listing> listings;
  std::vector<std::string> buffers;
  std::vector<Chart> charts;
  FigureTable table;
  std::vector<RoofPoint> roof_points;
  std::vector<Diagnostic> false_claims;
  std::vector<std::string> files;  // The sources that it was made from.
};

// As the lesson's file has it, on this preset if its scene names none.
Variant variant_for(const Lesson& lesson, std::size_t step, const std::string& preset = "");
Page compose_page(LessonRuns& lesson_runs, std::size_t step, const Variant& variant);  // Throws InputError.

// The picture that stands for the lesson.
struct Cover {
  std::shared_ptr<const Frame> frame;
  View view = View::Chip;
  DataLook data;
};
Cover cover_of(LessonRuns& lesson_runs);  // Throws InputError.

}  // namespace warpwalk
