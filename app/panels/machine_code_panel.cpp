#include "app/panels/machine_code_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace warpwalk {
namespace {

constexpr float kMachineRow = 20;

void draw_machine_instruction(const PanelContext& panel, Rect place, std::size_t index, int marked_line) {
  using enum MachineInstruction::Kind;
  const Theme& theme = panel.theme;
  const MachineInstruction& instruction = panel.memory.listing.code.instructions[index];
  const bool is_marked = instruction.line != 0 && instruction.line == marked_line;
  if (is_marked) panel.canvas.box({place.x, place.y, 3, place.h}, theme.accent);
  Rect row = place.inset(gap::kUsual, 0);
  if (instruction.kind == Label)
    return panel.cropped_text(row, instruction.text, {font::kSmall, theme.faint, Face::Mono});
  const Touch touch = panel.ui.row({"machine instruction", index}, place, false, Ui::TabStop::No);
  if (touch.hovered)
    panel.ui.tip(touch, {instruction.kind == Scalar ? "A scalar instruction works once for the whole warp."
                                                    : "A vector instruction works once for each lane."});
  if (touch.clicked) panel.select_line(instruction.line);
  panel.canvas.text(row.cut_left(30, gap::kUsual),
                    instruction.line == 0 ? "" : std::to_string(instruction.line),
                    {font::kFine, theme.faint, Face::Mono, Align::Right});
  panel.cropped_text(row, instruction.text,
                     {font::kSmall,
                      instruction.kind == Scalar ? theme.warning
                      : is_marked                ? theme.text
                                                 : theme.muted,
                      Face::Mono});
}

}  // namespace

void offer_machine_code(const PanelContext& panel, Rect& header) {
  constexpr float kLeastWidth = 150;
  const Loaded& loaded = *panel.frame.loaded;
  const Source& source = loaded.source;
  if ((source.gfx.empty() && source.cuda_arch == 0) || header.w < kLeastWidth) return;
  if (!panel.link({"machine code"}, header, "machine code", "Shows the code that a real card would run."))
    return;
  PanelMemory& memory = panel.memory;
  memory.listing = {.loaded = panel.frame.loaded, .obstacle = "Compiling…"};
  if (!memory.listing_job) memory.listing_job.emplace(panel.state.wake());
  memory.listing_job->start([&memory, wanted = panel.frame.loaded]() -> BackgroundJob::Finish {
    PanelMemory::Listing made{wanted};
    try {
      made.code = machine_code(wanted->source, wanted->signature);
    } catch (const InputError& error) {
      made.obstacle = capitalised(error.diagnostics().front().cause) + ".";
    }
    return [&memory, made] { memory.listing = made; };
  });
}

bool shows_machine_code(const PanelContext& panel) {
  return panel.memory.listing.loaded.lock() == panel.frame.loaded;
}

void draw_machine_code(const PanelContext& panel, Rect header, Rect area) {
  PanelMemory::Listing& listing = panel.memory.listing;
  panel.memory.listing_job->collect();
  const MachineCode& code = listing.code;
  const TextStyle style{font::kBody, panel.theme.muted};
  if (panel.link({"machine code"}, header, "PTX", "Goes back to the PTX, which is what Warpwalk runs."))
    listing.loaded.reset();
  if (!listing.obstacle.empty()) {
    panel.canvas.paragraph(area, listing.obstacle, style);
    return;
  }
  panel.canvas.text_if_fits(
      header, {code.isa + " code: shown, but PTX is what runs", code.isa + ": shown, not run", code.isa},
      style);
  panel.ui.explain({"machine figures"}, header,
                   {fmt::format("The optimised build, from {}. {}", code.maker, needs_text(code))});
  const int selected = panel.frame.selection.line;
  const int line = selected != 0 ? selected : panel.frame.loaded->line_of(panel.frame.current_pc());
  area.h = std::max(1.F, std::floor((area.h + 4) / kMachineRow)) * kMachineRow;
  const auto first = std::ranges::find(code.instructions, line, &MachineInstruction::line);
  if (std::exchange(listing.shown_line, line) != line && line != 0 && first != code.instructions.end())
    panel.ui.scroll_to("machine code", kMachineRow * static_cast<float>(first - code.instructions.begin()));
  const Ui::Pane pane =
      panel.ui.scroll("machine code", area, kMachineRow * static_cast<float>(code.instructions.size()));
  const Rect rows{area.x - 10, area.y, area.w + 10, area.h};
  const float offset = pane.offset;
  for (auto index = static_cast<std::size_t>(offset / kMachineRow); index < code.instructions.size();
       ++index) {
    const float top = kMachineRow * static_cast<float>(index) - offset;
    if (top >= area.h) break;
    draw_machine_instruction(panel, {rows.x, rows.y + top, rows.w, kMachineRow}, index, line);
  }
}

}  // namespace warpwalk
