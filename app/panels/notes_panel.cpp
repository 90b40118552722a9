// Under the code: the launch and its arguments, the findings and advice, and what the kernel printed.
#include "app/panels/panels.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

float draw_launch(const PanelContext& panel, Rect area) {
  const float top = area.y;
  Document& document = panel.desk.document;
  const Loaded& loaded = *panel.frame.loaded;
  if (loaded.setup.scene.proposed)
    area.cut_top(panel.canvas.paragraph(area, "Proposed from the kernel's signature. Change anything.",
                                        {12.5F, panel.theme.muted}),
                 5);
  float label_width = 44;
  for (const LaunchField& field : document.fields)
    label_width = std::max(label_width, panel.canvas.measure(field.name, {12.5F, {}, Face::Mono}));
  label_width = std::min(label_width, 96.F);
  if (loaded.kernels.size() > 1 && loaded.setup.scene.steps.empty()) {
    Rect row = area.cut_top(25, 4);
    panel.canvas.text(row.cut_left(label_width, 8), "kernel", {12.5F, panel.theme.muted, Face::Mono});
    std::vector<MenuItem> items;
    for (const KernelSignature& kernel : loaded.kernels)
      items.push_back({"`" + kernel.name + "`", "", kernel.symbol == loaded.signature.symbol});
    if (const auto chosen = panel.ui.menu("kernel", row, "`" + loaded.signature.name + "`", std::move(items)))
      document.propose_afresh(panel.desk.player, loaded.kernels[*chosen].name);
  }
  for (LaunchField& field : document.fields) {
    Rect row = area;
    row.h = CodePane::kRowHeight + 4;
    panel.canvas.text(row.cut_left(label_width, 8), field.name, {12.5F, panel.theme.muted, Face::Mono});
    const RegionId id{"field." + field.name};
    area.cut_top(draw_code_field(panel.ui, id, row, field.pane, field.error), 3);
    if (panel.ui.has_focus(id) && panel.ui.take_key(Key::Enter)) panel.ui.focus({});
    if (!field.error.empty())
      area.cut_top(panel.canvas.paragraph(area, field.error, {12.5F, panel.theme.bad}), 3);
  }
  return area.y - top;
}

enum class Culprit : std::uint8_t { Kernel, Host, None };

float draw_finding_card(const PanelContext& panel, Rect area, const Finding& finding, std::size_t index,
                        Culprit culprit) {
  constexpr std::array kRegions{"finding", "host.finding", "note"};
  const bool is_mistake = culprit != Culprit::None;
  const Theme& theme = panel.theme;
  const Color color = is_mistake ? theme.bad : finding.kind == "bottleneck" ? theme.accent : theme.warning;
  const std::string text = finding.fix.empty() ? finding.message : finding.message + " " + finding.fix;
  area.h = panel.canvas.paragraph_height(area.w - 22, text, {12.5F}) + 34;
  const Touch touch = panel.ui.control({kRegions[static_cast<std::size_t>(culprit)], index}, area);
  panel.canvas.box(area, touch.hovered ? theme.tint(color) : theme.raised, 6);
  if (culprit == Culprit::Kernel && panel.frame.selection.finding == index)
    panel.canvas.outline(area, color, 6);
  Rect inside = area.inset(11, 6);
  Rect heading = inside.cut_top(20, 1);
  panel.canvas.icon(is_mistake ? Icon::Warning : Icon::Diamond, heading.cut_left(10, 7).centre(), 9.5F,
                    color);
  std::string lines;
  for (const int line : finding.lines)
    lines += (lines.empty() ? finding.lines.size() > 1 ? "lines " : "line " : ", ") + std::to_string(line);
  if (culprit == Culprit::Host && !lines.empty()) lines = "scene " + lines;
  std::string kind = capitalised(finding.kind);
  std::ranges::replace(kind, '_', ' ');
  heading.cut_left(panel.canvas.text(heading, kind, {13, color, Face::Bold}), 8);
  panel.canvas.text(
      heading, finding.count > 1 ? fmt::format("{} · {} times", lines, with_commas(finding.count)) : lines,
      {12, theme.muted, Face::Regular, Align::Right});
  panel.canvas.paragraph(inside, text, {12.5F});
  if (touch.clicked && culprit == Culprit::Host) {
    panel.desk.stage.view = View::Host;
    panel.desk.stage.host.go_to(*panel.frame.host, finding);
  } else if (touch.clicked && is_mistake) {
    panel.desk.send(command::GoToFinding{index});
    panel.desk.stage.view = View::Memory;
  } else if (touch.clicked && !finding.lines.empty()) {
    Selection selection = panel.frame.selection;
    selection.line = finding.lines.front();
    selection.pc = ptx::kNoPc;
    panel.select(selection);
  }
  return area.h;
}

float draw_findings(const PanelContext& panel, Rect area) {
  const float top = area.y;
  const CheckResults& checks = *panel.frame.checks;
  const std::vector<Finding>& of_host = panel.frame.host->findings;
  if ((checks.findings.empty() && of_host.empty()) || !checks.complete || !checks.failure.empty()) {
    const bool clean = checks.complete && checks.failure.empty();
    Rect row = area;
    panel.canvas.icon(clean ? Icon::Check : Icon::Ring, {row.cut_left(12, 8).centre().x, area.y + 9}, 10,
                      clean ? panel.theme.good : panel.theme.muted);
    const std::string text = clean              ? "The checks found no mistakes."
                             : !checks.complete ? "Checking the kernel as written…"
                                                : checks.failure;
    area.cut_top(panel.canvas.paragraph(row, text, {13, clean ? panel.theme.good : panel.theme.muted}), 7);
  }
  for (std::size_t i = 0; i < checks.findings.size(); ++i)
    area.cut_top(draw_finding_card(panel, area, checks.findings[i], i, Culprit::Kernel), 6);
  for (std::size_t i = 0; i < of_host.size(); ++i)
    area.cut_top(draw_finding_card(panel, area, of_host[i], i, Culprit::Host), 6);
  const std::vector<Finding>& notes = panel.frame.survey->notes;
  for (std::size_t i = 0; i < notes.size(); ++i)
    area.cut_top(draw_finding_card(panel, area, notes[i], i, Culprit::None), 6);
  return area.y - top;
}

float draw_output(const PanelContext& panel, Rect area) {
  constexpr std::size_t kMostBytes = 6000;
  const std::string_view output = *panel.frame.device.output;
  if (output.empty())
    return panel.canvas.paragraph(area, "Nothing so far. What the kernel prints with `printf` shows here.",
                                  {13, panel.theme.muted});
  const float note = output.size() <= kMostBytes
                         ? 0
                         : panel.canvas.paragraph(area, "The latest output; `warpwalk run` prints it all.",
                                                  {13, panel.theme.muted});
  return note + panel.canvas.paragraph(area.moved(0, note),
                                       output.substr(output.size() - std::min(output.size(), kMostBytes)),
                                       {12.5F, {}, Face::Mono});
}

}  // namespace

void draw_notes(const PanelContext& panel, Rect area) {
  PanelState& state = panel.state;
  Rect header;
  area = panel.ui.panel(area, "", &header);
  area.cut_top(4);
  const std::size_t found = panel.frame.checks->findings.size() + panel.frame.host->findings.size();
  if (found > 0 && state.findings_seen == 0 && !panel.ui.memory().focus.name.starts_with("field."))
    state.notes_tab = 1;
  if (panel.frame.checks->complete || found > 0) state.findings_seen = found;
  const Scene& scene = panel.frame.loaded->setup.scene;
  if (state.notes_tab == 0 && scene.steps.empty() && header.w > 290 &&
      panel.link({"propose"}, header, "Propose",
                 "Make a fresh launch and arguments from the kernel's signature"))
    panel.desk.document.propose_afresh(panel.desk.player, scene.kernel);
  panel.text_tabs("notes", header,
                  {"Launch", found > 0 ? fmt::format("Findings ({})", found) : "Findings", "Output"},
                  state.notes_tab);
  constexpr std::array kPages{draw_launch, draw_findings, draw_output};
  panel.ui.scrolling(fmt::format("notes.{}", state.notes_tab), area,
                     [&](Rect room) { return kPages[state.notes_tab](panel, room); });
}

}  // namespace warpwalk
