// The PTX that the source became, and the switch between its two builds.
#include <fmt/core.h>

#include <utility>

#include "app/panels/machine_code_panel.h"
#include "app/panels/panel_list.h"
#include "core/narration/words.h"
#include "render/stage/parts/frame_queries.h"

namespace warpwalk {
namespace {

constexpr float kInstructionRow = 20;

void draw_instructions_header(const PanelContext& panel, Rect header) {
  const Loaded& loaded = *panel.frame.loaded;
  if (loaded.source.language != Language::Ptx &&
      panel.link({"build"}, header, loaded.setup.build == Build::Written ? "as written" : "optimised",
                 "The written build keeps every branch and memory access of the source. The optimised one is "
                 "what a real compiler would run. Click to switch (O)."))
    panel.ask(action::ToggleBuild{});
  offer_machine_code(panel, header);
  const TextStyle style{font::kBody, panel.theme.faint};
  if (panel.frame.preset().vendor == Vendor::Nvidia)
    panel.canvas.text_if_fits(header, {"PTX"}, style);
  else
    panel.canvas.text_if_fits(header, {"PTX, in place of this GPU's own code", "PTX, as a stand-in", "PTX"},
                              style);
  panel.ui.explain({"ptx"}, header, {"", "PTX"});
}

std::optional<ptx::Pc> first_selected(const Frame& frame) {
  for (ptx::Pc pc = 0; pc < frame.loaded->program().instructions.size(); ++pc)
    if (is_at_selection(frame, pc)) return pc;
  return std::nullopt;
}

// Scrolls to the start of a newly selected line, or else to the current instruction.
void follow_instructions(const PanelContext& panel, Rect area) {
  const ptx::Pc current = panel.frame.current_pc();
  const int line = panel.frame.selection.line;
  const bool has_moved = std::exchange(panel.memory.shown_pc, current) != current;
  const bool is_reselected = std::exchange(panel.memory.shown_instructions_line, line) != line;
  const bool is_resized = std::exchange(panel.memory.shown_instructions_height, area.h) != area.h;
  if (!has_moved && !is_reselected && !is_resized) return;
  const ptx::Pc pc = is_reselected && line != 0 ? first_selected(panel.frame).value_or(current) : current;
  panel.ui.reveal("instructions", area, kInstructionRow * static_cast<float>(pc), kInstructionRow,
                  kInstructionRow);
}

void touch_instruction(const PanelContext& panel, Rect place, ptx::Pc pc, bool lit) {
  const ptx::Instruction& instruction = panel.frame.instruction(pc);
  const Touch touch = panel.ui.row({"instruction", pc}, place, lit, Ui::TabStop::No);
  if (touch.hovered && instruction.form != nullptr) {
    const char* remark =
        instruction.folded ? " Machine code folds it into a neighbour, so it takes no time." : "";
    panel.ui.tip(touch, {fmt::format("{} From {}.{}", instruction.form->description,
                                     line_text(panel.frame, pc), remark)});
  }
  if (!touch.clicked) return;
  Selection selection = panel.frame.selection;
  selection.pc = selection.pc == pc ? ptx::kNoPc : pc;
  selection.line = panel.frame.loaded->line_of(selection.pc);
  panel.select(selection);
}

void draw_instruction(const PanelContext& panel, Rect place, ptx::Pc pc) {
  constexpr float kOperandsColumn = 115;
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Frame& frame = panel.frame;
  const ptx::Instruction& instruction = frame.instruction(pc);
  const bool lit = pc == frame.current_pc() && frame.issue && !frame.ended();
  touch_instruction(panel, place, pc, lit);
  if (is_at_selection(frame, pc)) canvas.box({place.x, place.y, 3, place.h}, theme.accent);

  Rect row = place.inset(gap::kUsual, 0);
  if (instruction.guard.bank != ptx::Bank::None) {
    const std::string guard =
        (instruction.guard.negated ? "@!" : "@") + operand_name(frame, instruction.guard);
    row.cut_left(canvas.text(row, guard, {font::kSmall, theme.warning, Face::Mono}), gap::kSnug);
  }
  const Color ink = lit ? theme.text : instruction.folded ? theme.faint : theme.muted;
  const float opcode_width =
      canvas.text(row, instruction.opcode, {font::kSmall, ink, lit ? Face::MonoBold : Face::Mono});
  row.cut_left(std::max(opcode_width, place.x + kOperandsColumn - row.x), gap::kUsual);
  canvas.text(row, instruction.text, {font::kSmall, ink, Face::Mono});
}

}  // namespace

void draw_instructions_panel(const PanelContext& panel, Rect header, Rect area) {
  if (shows_machine_code(panel)) return draw_machine_code(panel, header, area);
  draw_instructions_header(panel, header);
  follow_instructions(panel, area);
  area.h = std::max(1.F, std::floor((area.h + 4) / kInstructionRow)) * kInstructionRow;
  const std::size_t count = panel.frame.loaded->program().instructions.size();
  const Ui::Pane pane = panel.ui.scroll("instructions", area, kInstructionRow * static_cast<float>(count));
  const Rect rows{area.x - 10, area.y, area.w + 10, area.h};
  const float offset = pane.offset;
  for (auto pc = static_cast<ptx::Pc>(offset / kInstructionRow); pc < count; ++pc) {
    const float top = kInstructionRow * static_cast<float>(pc);
    if (top >= offset + area.h) break;
    draw_instruction(panel, {rows.x, rows.y + top - offset, rows.w, kInstructionRow}, pc);
  }
}

}  // namespace warpwalk
