// Small pictures of a talk's steps, whose runs are made in the background.
#pragma once

#include <map>

#include "app/panels/photos.h"
#include "app/state/background_job.h"
#include "core/lesson/page.h"
#include "core/talk/talk.h"

namespace warpwalk {

class StepPictures {
 public:
  explicit StepPictures(std::function<void()> wake) : background_(std::move(wake)) {}
  void draw(Canvas& canvas, Rect area, const TalkStep& step);
  void forget_all_but(const Talk& talk);

 private:
  const Cover& cover_for(const std::shared_ptr<const TalkMoment>& moment);

  std::map<std::shared_ptr<const TalkMoment>, Cover> covers_;
  Photos photos_;
  BackgroundJob background_;
};

std::string label_of(const TalkStep& step);  // Its title, or else what it shows.

}  // namespace warpwalk
