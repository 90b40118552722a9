// What the host does around the launch on screen: a scene's own steps, or else the calls that one launch
// needs.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/analysis/finding.h"
#include "core/host/calls.h"

namespace warpwalk {

struct Loaded;
struct Survey;
class StepRunner;

struct HostStory {
  bool complete = false;
  bool implied = false;  // The scene has no steps.
  std::vector<HostCall> calls;
  HostTotals totals;
  std::vector<Finding> findings;  // The host's own mistakes; their lines are those of the calls.
  std::string sentence;
};

class HostNarrator {
 public:
  explicit HostNarrator(std::shared_ptr<const Loaded> loaded) : loaded_(std::move(loaded)) {}

  // Does a few milliseconds of work, and returns false if it had none.
  bool work(const Survey& survey);
  void abandon();

  std::shared_ptr<const HostStory> story = std::make_shared<const HostStory>();

 private:
  void tell(HostStory told);
  void give_up(std::string sentence);

  std::shared_ptr<const Loaded> loaded_;
  std::shared_ptr<StepRunner> runner_;  // Unlike a unique_ptr, it needs no complete type here.
};

}  // namespace warpwalk
