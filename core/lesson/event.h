// A moment named by what happens in it, so that it can be found again on another GPU or with other knobs.
#pragma once

#include <optional>

#include "core/base/yaml.h"
#include "core/lesson/formula.h"

namespace warpwalk {

class Session;
struct Loaded;

struct LessonEvent {
  std::string kind = "start";
  double share = 0;  // Of the whole run, where the kind is "share".
  // Each may hold formulas. An empty `nth` is the first, and an empty block or warp is number 0.
  Written nth, block, warp, line, opcode, wait;
  bool until_done = false;  // Goes on until the instruction's result has arrived.
  Place place;
};

// Both throw InputError.
LessonEvent read_event(const yaml::Node& node);
double read_share(const yaml::Node& node);  // "40%"

// Moves there and selects the warp. Throws InputError where the run has no such moment.
void go_to_event(Session& session, const LessonEvent& event, const NameReader& read);

// The lines that hold this piece of code, or the line of this number. Throws InputError if there is none.
std::vector<int> lines_matching(const std::vector<std::string>& lines, const Written& piece);

}  // namespace warpwalk
