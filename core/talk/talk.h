// A talk: an ordered list of moments, questions and pictures, with what the lecturer says of each.
#pragma once

#include "core/moment/moment.h"

namespace warpwalk {

inline constexpr std::string_view kTalkEnding = ".talk";

struct TalkQuestion {
  static constexpr std::size_t kMostChoices = 4;
  std::string prompt;
  std::array<std::string, kMostChoices> choices;  // The empty ones are not shown.
  std::optional<std::size_t> answer;
  bool operator==(const TalkQuestion&) const = default;
};

// What stands beside the stage in presenter mode.
struct Beside {
  bool code = false, data = false, timeline = false;
  bool operator==(const Beside&) const = default;
};

// A moment that needs no other file. Those of one run have the same `run`, which is a moment's whole text.
struct TalkMoment : Moment {
  std::string run;
};

// Its large parts are shared, so that a copy for undoing costs little.
struct TalkStep {
  std::string title, caption, notes;
  std::shared_ptr<const TalkMoment> moment;    // Null for a picture.
  std::optional<Cycle> plays_from;             // It plays from here to its moment.
  std::optional<TalkQuestion> question;        // The rest shows with the answer.
  std::shared_ptr<const std::string> picture;  // The bytes of a PNG or a JPEG file.
  Beside beside;
  bool operator==(const TalkStep&) const = default;
};

struct Talk {
  static constexpr std::size_t kMostSteps = 500;
  std::vector<TalkStep> steps;
  bool operator==(const Talk&) const = default;
};

bool is_picture_file(const std::string& file);  // By its ending.

// These throw InputError.
// `list` tells which of the run's files were packed, and which could not be.
std::shared_ptr<const TalkMoment> talk_moment(const Moment& moment, const Loaded& loaded, PackingList& list);
TalkStep picture_step(const std::string& file);
// Each file is a talk, whose steps are taken, or a moment or a picture, which makes one.
Talk talk_from(const std::vector<std::string>& files, const Limits& limits);

}  // namespace warpwalk
