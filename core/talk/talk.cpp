#include "core/talk/talk.h"

#include <fmt/core.h>
#include <filesystem>

#include "core/base/text_file.h"
#include "core/talk/talk_file.h"

namespace warpwalk {
namespace {

std::string title_from(const std::string& file) { return std::filesystem::path(file).stem(); }

TalkStep moment_step(const std::string& file, const Limits& limits) {
  const Moment moment = load_moment(file, limits);
  PackingList unused;
  return {.title = title_from(file), .moment = talk_moment(moment, *load_setup(moment.setup), unused)};
}

}  // namespace

// The step runs on the packed copies from the start, so that later changes to the files do not reach it.
std::shared_ptr<const TalkMoment> talk_moment(const Moment& moment, const Loaded& loaded, PackingList& list) {
  Moment start = start_of(loaded);
  start.view = View::Data;  // The only one whose text tells that a launch was proposed.
  PackedMoment packed = pack_moment(start, loaded);
  list = std::move(packed.list);
  const Limits& limits = moment.setup.limits;
  auto kept = std::make_shared<TalkMoment>(TalkMoment{moment, std::move(packed.text)});
  kept->setup =
      read_inner_moment(yaml::parse(yaml::Value::lines(kept->run).text(), "talk", limits), limits).setup;
  if (kept->comparison) {
    pack_scenes(*kept->comparison, limits);
    kept->comparison =
        read_comparison(yaml::parse(yaml_of(*kept->comparison).text(), "talk", limits), limits);
  }
  return kept;
}

bool is_picture_file(const std::string& file) {
  const std::string ending = ending_of(file);
  return ending == ".png" || ending == ".jpg" || ending == ".jpeg";
}

TalkStep picture_step(const std::string& file) {
  constexpr std::uint64_t kMostBytes = 10 << 20;
  return {.title = title_from(file),
          .picture = std::make_shared<const std::string>(read_file(file, kMostBytes, ""))};
}

Talk talk_from(const std::vector<std::string>& files, const Limits& limits) {
  Talk talk;
  for (const std::string& file : files) {
    const std::string ending = ending_of(file);
    if (ending == kTalkEnding) {
      const Talk part = load_talk(file, limits);
      talk.steps.insert(talk.steps.end(), part.steps.begin(), part.steps.end());
    } else if (ending == kMomentEnding) {
      talk.steps.push_back(moment_step(file, limits));
    } else if (is_picture_file(file)) {
      talk.steps.push_back(picture_step(file));
    } else {
      throw InputError({file}, "only moments, talks and pictures can be opened together, as a talk");
    }
    if (talk.steps.size() > Talk::kMostSteps)
      throw InputError({file}, fmt::format("a talk may have {} steps", Talk::kMostSteps));
  }
  return talk;
}

}  // namespace warpwalk
