#include "app/lecture/step_pictures.h"

#include "app/panels/thumbnail.h"
#include "core/base/cancel.h"
#include "core/base/text.h"
#include "core/session/session.h"

namespace warpwalk {
namespace {

Cover cover_at(const Moment& moment) {
  Session session;
  for (const Command& command : commands_for(moment)) session.apply(command);
  session.apply(command::FollowData{moment.view == View::Data});
  if (moment.view == View::Data || moment.view == View::Host)
    while (session.work()) throw_if_cancelled();
  return {session.frame()->loaded ? session.frame() : nullptr, moment.view, moment.data};
}

}  // namespace

std::string label_of(const TalkStep& step) {
  if (!step.title.empty()) return step.title;
  if (step.question) return step.question->prompt.empty() ? "Question" : step.question->prompt;
  if (step.picture) return "Picture";
  return step.moment->comparison ? "Comparison"
                                 : capitalised(std::string(kViewKeys[static_cast<int>(step.moment->view)]));
}

const Cover& StepPictures::cover_for(const std::shared_ptr<const TalkMoment>& moment) {
  static const Cover kNone;
  background_.collect();
  if (!covers_.contains(moment) && !background_.busy()) {
    background_.start([this, moment]() -> BackgroundJob::Finish {
      return [this, moment, cover = cover_at(*moment)] { covers_[moment] = cover; };
    });
    background_.collect();
  }
  return covers_.contains(moment) ? covers_[moment] : kNone;
}

void StepPictures::forget_all_but(const Talk& talk) {
  std::erase_if(covers_, [&](const auto& entry) {
    return std::ranges::count(talk.steps, entry.first, &TalkStep::moment) == 0;
  });
}

void StepPictures::draw(Canvas& canvas, Rect area, const TalkStep& step) {
  constexpr int kPhotoSide = 480;
  const Theme& theme = canvas.theme();
  if (step.picture) {
    canvas.box(area, theme.well, corner::kCard);
    draw_photo(canvas, area.inset(gap::kHair), photos_.of(step.picture, kPhotoSide));
  } else if (step.moment->comparison) {
    const Cover& cover = cover_for(step.moment);
    for (const std::size_t side : {0, 1}) draw_thumbnail(canvas, area.column(side, 2, gap::kHair), cover);
  } else {
    draw_thumbnail(canvas, area, cover_for(step.moment));
  }
  if (!step.question && !step.plays_from) return;
  const Rect badge = Rect::around(area.at(1, 0) + Point{-gap::kWide, gap::kWide}, 18, 18);
  canvas.disc(badge.centre(), badge.w / 2, step.question ? theme.warning : theme.good);
  if (step.question)
    canvas.text(badge, "?", {font::kSmall, theme.on_accent, Face::Bold, Align::Centre});
  else
    canvas.icon(Icon::Play, badge.centre(), 8, theme.on_accent);
}

}  // namespace warpwalk
