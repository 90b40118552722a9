// Works out a step's formulas and texts, by running what their names call for.
#pragma once

#include "core/lesson/lesson_runs.h"
#include "core/lesson/prose.h"

namespace warpwalk {

// Formulas as one step of a lesson sees them. Everything throws InputError.
class Figures {
 public:
  Figures(LessonRuns& lesson_runs, const LessonStep& step, Variant variant)
      : lesson_runs_(lesson_runs), step_(step), variant_(std::move(variant)) {}

  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] Figures with(const KnobSettings& changes) const {
    return {lesson_runs_, step_, variant_.with(changes)};
  }
  Experiment& experiment();
  const std::shared_ptr<const Frame>& moment();  // The step's.
  unsigned lane();

  Quantity value(const Written& formula) { return evaluate(formula, reader()); }
  double number(const Written& formula);
  std::string text(const Written& written);  // For people.
  Prose prose(const Written& written) { return parse_prose(text(written), written.place); }
  std::string exact_text(const Written& written) { return fill_in(written, reader(), Digits::Exact); }
  NameReader reader();

  bool used_cycle_model = false;  // Some figure so far was an estimate.

 private:
  Quantity read(const std::string& name, std::span<const Quantity> arguments);

  LessonRuns& lesson_runs_;
  const LessonStep& step_;
  Variant variant_;
  std::shared_ptr<Experiment> experiment_;
  std::shared_ptr<const Frame> moment_;
  bool finding_moment_ = false;
};

}  // namespace warpwalk
