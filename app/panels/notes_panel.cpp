#include "app/panels/notes_panel.h"

#include <fmt/core.h>

#include "app/panels/findings_panel.h"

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
  // The first mistake brings its tab forward, unless the launch is being typed in.
  if (found > 0 && state.findings_seen == 0 && !panel.ui.memory().focus.name.starts_with("field."))
    state.notes_tab = NotesTab::Findings;
  if (panel.frame.checks->complete || found > 0) state.findings_seen = found;
  const Scene& scene = panel.frame.loaded->setup.scene;
  if (state.notes_tab == NotesTab::Launch && scene.steps.empty() && header.w > 290 &&
      panel.link({"propose"}, header, "Propose",
                 "Make a fresh launch and arguments from the kernel's signature"))
    panel.desk.document.propose_afresh(panel.desk.player, scene.kernel);
  const int tab = panel.text_tabs(
      "notes", header, {"Launch", found > 0 ? fmt::format("Findings ({})", found) : "Findings", "Output"},
      static_cast<int>(state.notes_tab));
  state.notes_tab = static_cast<NotesTab>(tab);
  constexpr std::array kPages{draw_launch, draw_findings, draw_output};
  panel.ui.scrolling(fmt::format("notes.{}", tab), area, [&](Rect room) { return kPages[tab](panel, room); });
}

}  // namespace warpwalk
