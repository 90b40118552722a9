// The launch and its arguments, each edited as it would be written in a scene.
#include "app/panels/panel_list.h"

namespace warpwalk {
namespace {

constexpr float kLaunchRow = CodePane::kRowHeight + gap::kTight;

// One line of a scene, highlighted as code, which grows downwards. Returns its height.
float draw_launch_field(const PanelContext& panel, Rect area, std::size_t index) {
  const LaunchField& field = panel.state.document().fields[index];
  CodePane& pane = panel.memory.fields[index];
  area.h = pane.layout(panel.canvas, field.text, area.w - 2 * gap::kUsual) + gap::kTight;
  const Rect text = area.inset(gap::kUsual, gap::kHair);
  const Touch touch = panel.ui.control({"field." + field.name}, area);
  for (Edit& change : pane.take_input(panel.ui, touch, text, CodePane::Lines::One))
    panel.ask(action::EditField{index, std::move(change)});
  if (touch.focused && panel.ui.take_key(Key::Enter)) panel.ui.focus({});
  const Color border = touch.focused ? panel.theme.accent : touch.hovered ? panel.theme.line : Color{};
  panel.canvas.card(area, panel.theme.well, field.error.empty() ? border : panel.theme.bad, corner::kCard);
  pane.draw(panel.canvas, text, touch.focused);
  return area.h;
}

void draw_kernel_menu(const PanelContext& panel, Rect area) {
  const Loaded& loaded = *panel.frame.loaded;
  std::vector<MenuItem> items;
  for (const KernelSignature& kernel : loaded.kernels)
    items.push_back({"`" + kernel.name + "`", "", kernel.symbol == loaded.signature.symbol});
  if (const auto chosen = panel.ui.menu("kernel", area, "`" + loaded.signature.name + "`", items))
    panel.ask(action::ProposeLaunch{loaded.kernels[*chosen].name});
}

float draw_launch(const PanelContext& panel, Rect area) {
  constexpr float kNarrowestLabel = 44, kWidestLabel = 96;
  const float top = area.y;
  const std::vector<LaunchField>& fields = panel.state.document().fields;
  const Loaded& loaded = *panel.frame.loaded;
  const TextStyle label{font::kSmall, panel.theme.muted, Face::Mono};
  if (loaded.setup.scene.proposed)
    area.cut_top(panel.canvas.paragraph(area, "Proposed from the kernel's signature. Change anything.",
                                        {font::kSmall, panel.theme.muted}),
                 gap::kSnug);
  for (const std::string& remark : loaded.setup.remarks)
    area.cut_top(panel.canvas.paragraph(area, remark, {font::kSmall, panel.theme.warning}), gap::kSnug);
  float label_width = kNarrowestLabel;
  for (const LaunchField& field : fields)
    label_width = std::clamp(panel.canvas.measure(field.name, label), label_width, kWidestLabel);
  const auto labelled_row = [&](std::string_view name) {
    Rect row{area.x, area.y, area.w, kLaunchRow};
    panel.canvas.text(row.cut_left(label_width, gap::kUsual), name, label);
    return row;
  };
  if (loaded.kernels.size() > 1 && loaded.setup.scene.steps.empty()) {
    draw_kernel_menu(panel, labelled_row("kernel"));
    area.cut_top(kLaunchRow, gap::kTight);
  }
  panel.memory.fields.resize(fields.size());
  for (std::size_t index = 0; index < fields.size(); ++index) {
    area.cut_top(draw_launch_field(panel, labelled_row(fields[index].name), index), gap::kHair);
    if (!fields[index].error.empty())
      area.cut_top(panel.canvas.paragraph(area, fields[index].error, {font::kSmall, panel.theme.bad}),
                   gap::kHair);
  }
  return area.y - top;
}

}  // namespace

void draw_launch_panel(const PanelContext& panel, Rect header, Rect area) {
  const Scene& scene = panel.frame.loaded->setup.scene;
  if (scene.steps.empty() && panel.link({"propose"}, header, "Propose",
                                        "Make a fresh launch and arguments from the kernel's signature"))
    panel.ask(action::ProposeLaunch{scene.kernel});
  panel.ui.scrolling("launch", area, [&](Rect room) { return draw_launch(panel, room); });
}

std::string launch_news(const Frame& frame) { return frame.loaded->setup.scene.proposed ? "proposed" : ""; }

}  // namespace warpwalk
