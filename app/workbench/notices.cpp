// The cards that float under the top bar: recovered edits, long work with its Cancel, and messages.
#include "app/panels/panels.h"
#include "core/base/phrases.h"

namespace warpwalk {
namespace {

// Where the source is not on screen to show an error, a notice does.
std::string notice_of(const PanelContext& panel) {
  const Desk::Message& message = panel.desk.message;
  const double left = message.until - panel.ui.input().seconds;
  if (!message.text.empty() && left > 0) {
    panel.ui.redraw_in(left);
    return message.text;
  }
  const bool unseen = panel.desk.screen.empty() && !panel.desk.document.is_draft() &&
                      panel.canvas.picture().region({"edit"}) == nullptr;
  return unseen && !panel.frame.errors.empty()
             ? "The last good run stays: " + panel.frame.errors.front().cause
             : "";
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
  const auto clip = panel.canvas.cropped(card);
  panel.canvas.text(card, text, {14});
  return cancels;
}

void draw_long_work(const PanelContext& panel, Rect& room) {
  constexpr double kWorthTelling = 1.5;
  Desk& desk = panel.desk;
  if (desk.job && draw_work_card(panel, room, "job.cancel",
                                 desk.job->cancelled ? "Cancelling…"
                                                     : desk.job->title + " · " + percent(desk.job->progress),
                                 desk.job->progress))
    desk.job->cancelled = true;
  if (!desk.player.state().loading) return;
  panel.ui.redraw_in(0.1);
  const double waited = desk.player.seconds_waiting();
  if ((waited > kWorthTelling || desk.document.setup() == nullptr) &&
      draw_work_card(panel, room, "compile.cancel", fmt::format("Compiling · {:.0f} s", waited),
                     std::nullopt))
    desk.cancel();
}

}  // namespace

void draw_notices(const PanelContext& panel) {
  Canvas& canvas = panel.canvas;
  Desk& desk = panel.desk;
  const auto above = canvas.raised();
  Rect room = canvas.bounds().with_width(std::min(620.F, canvas.bounds().w - 40));
  room.cut_top(62);
  if (desk.has_recovery() && desk.document.setup() != nullptr) {
    Rect card = room.cut_top(46, 8);
    canvas.card(card, panel.theme.raised, panel.theme.warning, 10);
    card = card.inset(14, 9);
    if (panel.ui.button({"recovery.discard"}, card.cut_right(84, 6), "Discard")) desk.resolve_recovery(false);
    if (panel.ui.button({"recovery.restore"}, card.cut_right(84, 6), "Restore", Emphasis::Strong) &&
        desk.has_recovery())
      desk.resolve_recovery(true);
    canvas.text(card, "Another window left edits that were never saved.", {14});
  }
  draw_long_work(panel, room);
  const std::string text = notice_of(panel);
  if (text.empty()) return;
  room = room.with_width(std::min(room.w, canvas.measure(text, {14}) + 34));
  const Rect card = room.cut_top(canvas.paragraph_height(room.w - 32, text, {14}) + 18);
  canvas.card(card, panel.theme.raised,
              desk.message.is_error || text != desk.message.text ? panel.theme.bad : panel.theme.accent, 10);
  canvas.paragraph(card.inset(16, 9), text, {14});
}

}  // namespace warpwalk
