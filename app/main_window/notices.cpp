#include "app/main_window/notices.h"

#include <fmt/core.h>

#include "core/base/phrases.h"

namespace warpwalk {
namespace {

// The state's own, or else an error that would go unseen because the source is not on screen.
std::optional<Notice> notice_to_show(const PanelContext& panel) {
  const AppState& state = panel.state;
  if (state.notice()) {
    panel.ui.redraw_in(state.notice()->until ? *state.notice()->until - panel.ui.input().seconds : 0);
    return state.notice();
  }
  const bool shows_source = panel.canvas.picture().region({"edit"}) != nullptr;
  if (panel.frame.errors.empty() || shows_source || !state.shows<screen::Run>() ||
      state.document().is_draft())
    return std::nullopt;
  return Notice{.text = "The last good run stays: " + panel.frame.errors.front().cause, .is_error = true};
}

// Returns whether Cancel was pressed. Work of unknown length has a bar that sweeps.
bool draw_work_card(const PanelContext& panel, Rect& room, const std::string& name, const std::string& text,
                    std::optional<float> progress) {
  Rect card = room.cut_top(54, gap::kUsual).with_width(std::min(room.w, 440.F));
  const Ui::Pane above = panel.ui.overlay(name + ".card", card);
  panel.canvas.card(card, panel.theme.raised, panel.theme.accent, corner::kFloating);
  card = card.inset(gap::kLoose, gap::kWide);
  const bool cancels = panel.ui.button({name}, card.cut_right(84, gap::kWide).with_height(tall::kControl),
                                       "Cancel", Emphasis::Strong);
  const Rect bar = card.cut_bottom(5, gap::kTight);
  const auto sweep = static_cast<float>(0.5 - 0.5 * std::cos(3 * panel.ui.input().seconds));
  panel.canvas.box(bar, panel.theme.line, 2.5F);
  panel.canvas.box(progress ? bar.part(*progress) : bar.part(0.25F).moved(0.75F * bar.w * sweep, 0),
                   panel.theme.accent, 2.5F);
  panel.cropped_text(card, text, {font::kLead});
  return cancels;
}

void draw_long_work(const PanelContext& panel, Rect& room) {
  constexpr double kWorthTelling = 1.5;
  const AppState& state = panel.state;
  if (const auto& job = state.exporting()) {
    const std::string text = job->cancelled ? "Cancelling…" : job->title + " · " + percent(job->share);
    if (draw_work_card(panel, room, "export.cancel", text, job->share))
      panel.ask(action::ReportExport{ExportProgress{job->title, job->share, true}});
  }
  if (!state.player().state().loading) return;
  panel.ui.redraw_in(0.1);
  const double waited = state.player().seconds_waiting();
  if ((waited > kWorthTelling || state.document().setup() == nullptr) &&
      draw_work_card(panel, room, "compile.cancel", fmt::format("Compiling · {:.0f} s", waited),
                     std::nullopt))
    panel.ask(action::Cancel{});
}

void draw_recovery_offer(const PanelContext& panel, Rect& room) {
  Rect card = room.cut_top(46, gap::kUsual);
  const Ui::Pane above = panel.ui.overlay("recovery", card);
  panel.canvas.card(card, panel.theme.raised, panel.theme.warning, corner::kFloating);
  card = card.inset(gap::kWide, gap::kUsual);
  if (panel.ui.button({"recovery.discard"}, card.cut_right(84, gap::kSnug), "Discard"))
    panel.ask(action::Recover{.restores = false});
  if (panel.ui.button({"recovery.restore"}, card.cut_right(84, gap::kSnug), "Restore", Emphasis::Strong))
    panel.ask(action::Recover{});
  panel.canvas.text(card, "Another window left edits that were never saved.", {font::kLead});
}

void draw_notice(const PanelContext& panel, Rect room, const Notice& notice) {
  Canvas& canvas = panel.canvas;
  const auto above = canvas.floating();
  room = room.with_width(std::min(room.w, canvas.measure(notice.text, {font::kLead}) + 34));
  const Rect card = room.cut_top(canvas.paragraph_height(room.w - 32, notice.text, {font::kLead}) + 18);
  canvas.card(card, panel.theme.raised, notice.is_error ? panel.theme.bad : panel.theme.accent,
              corner::kFloating);
  canvas.paragraph(card.inset(gap::kLoose, gap::kUsual), notice.text, {font::kLead});
}

}  // namespace

void draw_notices(const PanelContext& panel) {
  const AppState& state = panel.state;

  Rect room = panel.canvas.bounds().with_width(std::min(620.F, panel.canvas.bounds().w - 40));
  room.cut_top(62);
  if (state.has_recovery() && state.document().setup() != nullptr && state.dialog() == Dialog::None)
    draw_recovery_offer(panel, room);
  draw_long_work(panel, room);
  if (const auto notice = notice_to_show(panel)) draw_notice(panel, room, *notice);
}

}  // namespace warpwalk
