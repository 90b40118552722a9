// The mistakes that the checks found, and advice, as cards that lead to their place in the run.
#include <fmt/core.h>

#include "app/panels/panel_list.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

enum class Culprit : std::uint8_t { Kernel, Host, None };  // Advice has none.

// "lines 5, 6 · 32 times"
std::string whereabouts(const Finding& finding, Culprit culprit) {
  std::string text;
  for (const int line : finding.lines) text += fmt::format("{}{}", text.empty() ? "" : ", ", line);
  if (!text.empty())
    text = fmt::format("{}{} {}", culprit == Culprit::Host ? "scene " : "",
                       finding.lines.size() > 1 ? "lines" : "line", text);
  if (finding.count > 1)
    text += fmt::format("{}{} times", text.empty() ? "" : " · ", with_commas(finding.count));
  return text;
}

void go_to_finding(const PanelContext& panel, const Finding& finding, std::size_t index, Culprit culprit) {
  if (culprit == Culprit::Host) {
    panel.ask(action::ShowView{View::Host});
    panel.memory.stage.state.host.go_to(*panel.frame.host, finding);
  } else if (culprit == Culprit::Kernel) {
    panel.ask(command::GoToFinding{index});
    const bool is_on_data = !finding.witnesses.empty() && finding.witnesses.front().pointer != 0;
    if (panel.state.look().view != View::Data || !is_on_data) panel.ask(action::ShowView{View::Memory});
  } else if (!finding.lines.empty()) {
    panel.select_line(finding.lines.front());
  }
}

float draw_finding_card(const PanelContext& panel, Rect area, const Finding& finding, std::size_t index,
                        Culprit culprit) {
  constexpr std::array kRegions{"finding", "host.finding", "note"};
  const bool is_mistake = culprit != Culprit::None;
  const Theme& theme = panel.theme;
  const Color color = is_mistake ? theme.bad : finding.kind == "bottleneck" ? theme.accent : theme.warning;
  const std::string text = finding.fix.empty() ? finding.message : finding.message + " " + finding.fix;
  area.h = panel.canvas.paragraph_height(area.w - 22, text, {font::kSmall}) + 34;
  const Touch touch = panel.ui.pad({kRegions[static_cast<std::size_t>(culprit)], index}, area, theme.raised,
                                   theme.tint(color), 6);
  if (culprit == Culprit::Kernel && panel.frame.selection.finding == index)
    panel.canvas.outline(area, color, corner::kCard);
  Rect inside = area.inset(gap::kWide, gap::kSnug);
  Rect heading = inside.cut_top(tall::kRow, 1);
  panel.canvas.icon(is_mistake ? Icon::Warning : Icon::Diamond, heading.cut_left(10, gap::kSnug).centre(),
                    9.5F, color);
  std::string kind = capitalised(finding.kind);
  std::ranges::replace(kind, '_', ' ');
  heading.cut_left(panel.canvas.text(heading, kind, {font::kBody, color, Face::Bold}), gap::kUsual);
  panel.canvas.text(heading, whereabouts(finding, culprit),
                    {font::kSmall, theme.muted, Face::Regular, Align::Right});
  panel.canvas.paragraph(inside, text, {font::kSmall});
  if (touch.clicked) go_to_finding(panel, finding, index, culprit);
  return area.h;
}

float draw_findings(const PanelContext& panel, Rect area) {
  const float top = area.y;
  const CheckResults& checks = *panel.frame.checks;
  const std::vector<Finding>& of_host = panel.frame.host->findings;
  if ((checks.findings.empty() && of_host.empty()) || !checks.complete || !checks.failure.empty()) {
    const bool clean = checks.complete && checks.failure.empty();
    Rect row = area;
    panel.canvas.icon(clean ? Icon::Check : Icon::Ring,
                      {row.cut_left(12, gap::kUsual).centre().x, area.y + 9}, 10,
                      clean ? panel.theme.good : panel.theme.muted);
    const std::string text = clean              ? "The checks found no mistakes."
                             : !checks.complete ? "Checking the kernel as written…"
                                                : checks.failure;
    area.cut_top(
        panel.canvas.paragraph(row, text, {font::kBody, clean ? panel.theme.good : panel.theme.muted}),
        gap::kSnug);
  }
  for (std::size_t i = 0; i < checks.findings.size(); ++i)
    area.cut_top(draw_finding_card(panel, area, checks.findings[i], i, Culprit::Kernel), gap::kSnug);
  for (std::size_t i = 0; i < of_host.size(); ++i)
    area.cut_top(draw_finding_card(panel, area, of_host[i], i, Culprit::Host), gap::kSnug);
  const std::vector<Finding>& notes = panel.frame.survey->notes;
  for (std::size_t i = 0; i < notes.size(); ++i)
    area.cut_top(draw_finding_card(panel, area, notes[i], i, Culprit::None), gap::kSnug);
  return area.y - top;
}

}  // namespace

void draw_findings_panel(const PanelContext& panel, Rect /*header*/, Rect area) {
  panel.ui.scrolling("findings", area, [&](Rect room) { return draw_findings(panel, room); });
}

std::string findings_news(const Frame& frame) {
  const std::size_t found = frame.checks->findings.size() + frame.host->findings.size();
  return found > 0 ? std::to_string(found) : "";
}

}  // namespace warpwalk
