#include "render/stage/multiprocessor/background.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/exec/location.h"
#include "core/exec/mbarrier.h"

namespace warpwalk {
namespace {

struct WorkCard {
  std::string title, detail, brief_detail;
  float share = 0;
  Color color;
  std::string term;
};

WorkCard card_of_job(const StageContext& stage, const AsyncJob& job) {
  const Frame& frame = stage.frame;
  const ptx::Queue queue = frame.instruction(job.pc).semantics.queue;
  const float share = stage.progress(job.start, job.done);
  const std::string left = counted(job.done - std::min(job.done, frame.now) + 1, "cycle") + " to go";
  if (queue == ptx::Queue::Products) return {"`wgmma`", left, "", share, stage.theme.barrier, "warpgroup"};
  const std::string name = locate(frame.plan(), frame.device.memory, job.target).name,
                    size = format_bytes(job.bytes);
  return {fmt::format("Copy to `{}`", name),
          size + " · " + left,
          size,
          share,
          stage.theme.accent,
          queue == ptx::Queue::BulkCopies ? "bulk_copy" : "async_copy"};
}

// The engine counts a copy's bytes off as it starts, so those still on their way are put back.
WorkCard card_of_barrier(const StageContext& stage, std::uint32_t offset, Address pointer,
                         std::span<const AsyncJob> jobs) {
  const Frame& frame = stage.frame;
  const Mbarrier state = mbarrier_at(*frame.block, offset);
  WorkCard card{.title = "`" + locate(frame.plan(), frame.device.memory, pointer).text() + "`",
                .color = stage.theme.shared,
                .term = "async_barrier"};
  std::int64_t bytes = std::max<std::int64_t>(0, state.bytes);
  for (const AsyncJob& job : jobs)
    if (job.barrier == offset && job.slot == frame.selection.seat.slot) bytes += job.bytes;
  if (state.expected == 0) {
    card.detail = "not set up";
  } else if (bytes > 0) {
    card.brief_detail = format_bytes(bytes) + " due";
    card.detail = "awaits " + format_bytes(bytes);
  } else {
    card.brief_detail = fmt::format("{} of {}", state.expected - state.pending, +state.expected);
    card.detail = fmt::format("phase {} · {} in", +state.phase, card.brief_detail);
    card.share = 1 - static_cast<float>(state.pending) / static_cast<float>(state.expected);
  }
  return card;
}

void draw_work_cards(const StageContext& stage, Rect area, std::span<const WorkCard> cards,
                     std::string_view region) {
  constexpr float kLeastWidth = 84, kMostWidth = 190;
  Canvas& canvas = stage.canvas;
  const TextStyle faint{font::kFine, stage.theme.muted, Face::Regular, Align::Centre};
  if (cards.empty())
    canvas.text_if_fits(area, {"nothing under way in the background", "nothing under way"}, faint);
  const std::size_t shown = std::min(cards.size(), static_cast<std::size_t>(area.w / kLeastWidth));
  if (shown < cards.size())
    canvas.text_if_fits(area.cut_right(26, gap::kHair), {fmt::format("+{}", cards.size() - shown)}, faint);
  area.w = std::min(area.w, kMostWidth * static_cast<float>(shown));
  for (std::size_t i = 0; i < shown; ++i) {
    const WorkCard& card = cards[i];
    const Rect place = area.column(i, shown, gap::kTight), words = place.inset(gap::kSnug, gap::kHair);
    canvas.box(place, stage.theme.well, 5);
    canvas.box(place.part(card.share), stage.theme.tint(card.color, 0.28F), 5);
    canvas.outline(place, card.color.faded(0.8F), 5, 1);
    stage.explain(region, i, place, {card.title + ": " + card.detail + ".", card.term});
    canvas.text_if_fits(words.row(0, 2), {card.title, card.term == "async_barrier" ? "mbarrier" : "Copy"},
                        {11.5F, card.color, Face::Bold});
    canvas.text_if_fits(words.row(1, 2), {card.detail, card.brief_detail}, {font::kFine, stage.theme.muted});
  }
}

}  // namespace

std::vector<AsyncJob> jobs_under_way(const StageContext& stage) {
  if (stage.frame.recent.jobs.empty() || stage.frame.ended()) return {};
  std::vector<AsyncJob> jobs = stage.frame.recent.jobs[stage.frame.selection.seat.multiprocessor];
  std::erase_if(jobs, [&](const AsyncJob& job) {
    return stage.is_before(job.start) || !stage.is_before(job.done + 1);
  });
  return jobs;
}

void draw_background_work(const StageContext& stage, Rect& area) {
  const Frame& frame = stage.frame;
  if (frame.recent.jobs.empty()) return;
  Rect row = area.cut_bottom(34, gap::kSnug);
  const std::vector<AsyncJob> jobs = jobs_under_way(stage);
  std::vector<WorkCard> work, barriers;
  for (const AsyncJob& job : jobs)
    if (job.scheduler == 0)
      work.push_back(card_of_job(stage, job));  // Every scheduler has its part of a product.
  for (const auto& [offset, pointer] : frame.recent.mbarriers)
    if (frame.block) barriers.push_back(card_of_barrier(stage, offset, pointer, jobs));
  if (!barriers.empty())
    draw_work_cards(
        stage, row.cut_right(std::min(row.w / 2, 150.F * static_cast<float>(barriers.size())), gap::kUsual),
        barriers, "mbarrier");
  draw_work_cards(stage, row, work, "job");
}

}  // namespace warpwalk
