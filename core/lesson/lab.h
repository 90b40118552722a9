// Runs a lesson's scenes under any setting of its knobs, and remembers what came of it. For one thread at a
// time.
#pragma once

#include <list>
#include <memory>

#include "core/compare/trials.h"
#include "core/lesson/lesson.h"
#include "core/session/session.h"

namespace warpwalk {

// One way of running one of a lesson's scenes.
struct Variant {
  KnobSettings settings;            // Of every knob, and the scene.
  std::string preset;               // For a scene that names none; empty for the default.
  std::optional<std::string> code;  // In place of the scene's own.
  std::uint32_t fresh_seed = 0;     // If not 0, every random fill takes other numbers.

  [[nodiscard]] Variant with(const KnobSettings& changes) const;
};

// Each part is worked out when it is first asked for. They throw InputError where the scene cannot run.
class Experiment {
 public:
  explicit Experiment(Setup setup);

  const Setup setup;
  const std::shared_ptr<const Preset> preset;

  const std::vector<Diagnostic>& refusal();  // Empty if it can be launched.
  const Loaded& loaded();
  const TrialResult& totals();
  std::shared_ptr<const Frame> frame_at(const LessonEvent& event, const NameReader& read);
  const Frame& finished();  // At the end, with its findings and the host's story.

 private:
  Session& session();

  std::optional<Session> session_;
  std::shared_ptr<const Frame> first_, last_;
  std::optional<TrialResult> totals_;
};

class Lab {
 public:
  explicit Lab(std::shared_ptr<const Lesson> lesson, Limits limits = {})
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
