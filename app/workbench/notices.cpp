#include "app/workbench/notices.h"

#include <fmt/core.h>

#include "core/base/phrases.h"

namespace warpwalk {
namespace {

// The desk's own, or else an error that would go unseen because the source is not on screen.
std::optional<Notice> notice_to_show(const PanelContext& panel) {
  const Desk& desk = panel.desk;
  if (desk.notice) {
    panel.ui.redraw_in(desk.notice->until ? *desk.notice->until - panel.ui.input().seconds : 0);
    return desk.notice;
  }
  const bool shows_source = panel.canvas.picture().region({"edit"}) != nullptr;
  if (panel.frame.errors.empty() || shows_source || !desk.screen.empty() || desk.document.is_draft())
    return std::nullopt;
  return Notice{.text = "The last good run stays: " + panel.frame.errors.front().cause, .is_error = true};
}

// Returns whether Cancel was pressed. Work of unknown length has a bar that sweeps.
bool draw_work_card(const PanelContext& panel, Rect& room, const std::string& name, const std::string& text,
                    std::optional<float> progress) {
  Rect card = room.cut_top(54, 8).with_width(std::min(room.w, 440.F));
  panel.canvas.card(card, panel.theme.raised, panel.theme.accent, 10);
  card = card.inset(16, 11);
  const bool cancels =
      panel.ui.button({name}, card.cut_right(84, 14).with_height(28), "Cancel", Emphasis::Strong);
  const Rect bar = card.cut_bottom(5, 5);
  const auto sweep = static_cast<float>(0.5 - 0.5 * std::cos(3 * panel.ui.input().seconds));
  panel.canvas.box(bar, panel.theme.line, 2.5F);
  panel.canvas.box(progress ? bar.part(*progress) : bar.part(0.25F).moved(0.75F * bar.w * sweep, 0),
                   panel.theme.accent, 2.5F);
  panel.cropped_text(card, text, {14});
  return cancels;
}

void draw_long_work(const PanelContext& panel, Rect& room) {
  constexpr double kWorthTelling = 1.5;
  Desk& desk = panel.desk;
  if (auto& job = desk.exporting) {
    const std::string text = job->cancelled ? "Cancelling…" : job->title + " · " + percent(job->share);
    if (draw_work_card(panel, room, "export.cancel", text, job->share)) job->cancelled = true;
  }
  if (!desk.player.state().loading) return;
  panel.ui.redraw_in(0.1);
  const double waited = desk.player.seconds_waiting();
  if ((waited > kWorthTelling || desk.document.setup() == nullptr) &&
      draw_work_card(panel, room, "compile.cancel", fmt::format("Compiling · {:.0f} s", waited),
                     std::nullopt))
    desk.cancel();
}

void draw_recovery_offer(const PanelContext& panel, Rect& room) {
  Rect card = room.cut_top(46, 8);
  panel.canvas.card(card, panel.theme.raised, panel.theme.warning, 10);
  card = card.inset(14, 9);
  if (panel.ui.button({"recovery.discard"}, card.cut_right(84, 6), "Discard")) panel.desk.discard_recovery();
  if (panel.ui.button({"recovery.restore"}, card.cut_right(84, 6), "Restore", Emphasis::Strong))
    panel.desk.restore_recovery();
  panel.canvas.text(card, "Another window left edits that were never saved.", {14});
}

void draw_notice(const PanelContext& panel, Rect room, const Notice& notice) {
  Canvas& canvas = panel.canvas;
  room = room.with_width(std::min(room.w, canvas.measure(notice.text, {14}) + 34));
  const Rect card = room.cut_top(canvas.paragraph_height(room.w - 32, notice.text, {14}) + 18);
  canvas.card(card, panel.theme.raised, notice.is_error ? panel.theme.bad : panel.theme.accent, 10);
  canvas.paragraph(card.inset(16, 9), notice.text, {14});
}

}  // namespace

void draw_notices(const PanelContext& panel) {
  const Desk& desk = panel.desk;
  const auto above = panel.canvas.raised();
  Rect room = panel.canvas.bounds().with_width(std::min(620.F, panel.canvas.bounds().w - 40));
  room.cut_top(62);
  if (desk.has_recovery() && desk.document.setup() != nullptr && desk.dialog == Dialog::None)
    draw_recovery_offer(panel, room);
  draw_long_work(panel, room);
  if (const auto notice = notice_to_show(panel)) draw_notice(panel, room, *notice);
}

}  // namespace warpwalk
