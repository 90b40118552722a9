// Runs a lesson's scenes under any setting of its knobs, and remembers what came of it. For one thread at a
// time.
#pragma once

#include <list>
#include <memory>

#include "core/lesson/experiment.h"
#include "core/lesson/lesson.h"

namespace warpwalk {

// How someone else's code differs from that which its scene was written for.
struct Fitting {
  std::string file,
      folder;  // Where the code lies, and the only folder that it may read. Empty for the scene's own.
  std::string kernel;
  std::map<std::string, std::string> renamed;  // Its parameters' names, by the scene's.

  [[nodiscard]] const std::string& name_for(const std::string& name) const {
    const auto found = renamed.find(name);
    return found == renamed.end() ? name : found->second;
  }
};

// One way of running one of a lesson's scenes.
struct Variant {
  KnobSettings settings;            // Of every knob, and the scene.
  std::string preset;               // For a scene that names none; empty for the default.
  std::optional<std::string> code;  // In place of the scene's own.
  std::uint32_t fresh_seed = 0;     // If not 0, every random fill takes other numbers.
  Fitting fitting;                  // Of `code`.

  [[nodiscard]] Variant with(const KnobSettings& changes) const;
};

class LessonRuns {
 public:
  explicit LessonRuns(std::shared_ptr<const Lesson> lesson, Limits limits = {})
      : lesson_(std::move(lesson)), limits_(limits) {}

  [[nodiscard]] const Lesson& lesson() const { return *lesson_; }
  // Both throw InputError.
  [[nodiscard]] Setup setup_for(const Variant& variant) const;
  std::shared_ptr<Experiment> experiment(const Variant& variant);

 private:
  std::shared_ptr<const Lesson> lesson_;
  Limits limits_;
  std::list<std::pair<std::string, std::shared_ptr<Experiment>>> known_;  // The latest first.
};

// For formulas that may use nothing but knobs. It keeps a reference to `settings`.
NameReader knob_reader(const KnobSettings& settings);

}  // namespace warpwalk
