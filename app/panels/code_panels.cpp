// The source, with its breakpoints, costs and errors, and the PTX that it became.
#include <utility>

#include "app/panels/panels.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "render/stage/parts/frame_queries.h"

namespace warpwalk {
namespace {

constexpr float kGutter = 42, kCostWidth = 34;

std::map<int, std::uint64_t> cost_by_line(const Frame& frame) {
  std::map<int, std::uint64_t> costs;
  const std::vector<Counters>& counters = frame.survey->by_instruction;
  for (ptx::Pc pc = 0; pc < counters.size(); ++pc)
    costs[frame.loaded->line_of(pc)] += counters[pc].warp_cycles();
  return costs;
}

void draw_errors(const PanelContext& panel, Rect& area) {
  if (panel.frame.errors.empty()) return;
  const std::string text = error_text(panel.desk.document, panel.frame.errors.front());
  const float height =
      std::min(area.h * 0.5F, panel.canvas.paragraph_height(area.w - 20, text, {12.5F}) + 34);
  const Rect card = area.cut_bottom(height, 6).inset(-5, 0);
  panel.canvas.card(card, panel.theme.tint(panel.theme.bad, 0.13F), panel.theme.bad);
  Rect inside = card.inset(12, 6);
  Rect heading = inside.cut_top(20);
  panel.canvas.icon(Icon::Warning, heading.cut_left(11, 7).centre(), 10, panel.theme.bad);
  panel.canvas.text(heading, "The last good run stays on screen", {12.5F, panel.theme.bad, Face::Bold});
  panel.ui.scrolling("errors", inside,
                     [&](Rect room) { return panel.canvas.paragraph(room, text, {12.5F}); });
}

struct LineMarks {
  int current = 0;
  std::set<int> parked, faulty, found;
  std::map<int, std::uint64_t> costs;
  std::uint64_t total = 1, highest = 1;
};

// A finding in PTX counts the lines of its origin, which may not be at hand.
std::vector<int> shown_lines_of(const Finding& finding, const Loaded& loaded) {
  if (loaded.source.language != Language::Ptx || loaded.origin || loaded.file == 0) return finding.lines;
  std::vector<int> lines;
  for (const Witness& witness : finding.witnesses) lines.push_back(loaded.line_of(witness.pc));
  return lines;
}

LineMarks marks_of(const Frame& frame, const Document& document, bool shows_origin) {
  LineMarks marks;
  for (const Diagnostic& error : frame.errors)
    if (const int line = document.line_of(error); line > 0 && !shows_origin) marks.faulty.insert(line);
  if (document.source.buffer.text() != frame.loaded->source.text || (frame.loaded->origin && !shows_origin))
    return marks;
  marks.current = frame.ended() ? 0 : frame.loaded->line_of(frame.current_pc());
  if (const Finding* finding = frame.selected_finding(); finding != nullptr)
    if (const std::vector<int> lines = shown_lines_of(*finding, *frame.loaded); !lines.empty())
      marks.current = lines.front();
  for (const Finding& finding : frame.checks->findings)
    for (const int line : shown_lines_of(finding, *frame.loaded)) marks.found.insert(line);
  if (frame.block) {
    const Warp& warp = frame.block->warps[frame.selection.seat.warp];
    for (std::uint32_t i = 0; i < warp.paths.size(); ++i)
      if (i != warp.current && warp.lanes_at(i).any())
        marks.parked.insert(frame.loaded->line_of(warp.paths[i].pc));
  }
  marks.costs = cost_by_line(frame);
  for (const auto& [line, cost] : marks.costs) {
    marks.total += cost;
    marks.highest = std::max(marks.highest, cost);
  }
  return marks;
}

void draw_line_marks(const PanelContext& panel, Rect place, int line, const LineMarks& marks) {
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Frame& frame = panel.frame;
  if (marks.faulty.contains(line))
    canvas.card(place, theme.tint(theme.bad, 0.2F), theme.bad, 4);
  else if (line == marks.current)
    canvas.box(place, theme.tint(theme.accent, 0.2F), 4);
  if (line == frame.selection.line) canvas.outline(place, theme.accent, 4, 1);
  if (!panel.desk.editing && panel.ui.touch({"line", static_cast<std::uint64_t>(line)}, place).clicked) {
    Selection selection = frame.selection;
    selection.line = selection.line == line ? 0 : line;
    selection.pc = ptx::kNoPc;
    panel.select(selection);
  }
  Rect row = place.cut_top(CodePane::kRowHeight);
  const Rect gutter = row.cut_left(kGutter - 4);
  const Touch touch = panel.ui.touch({"breakpoint", static_cast<std::uint64_t>(line)}, gutter);
  panel.ui.tip(touch, {"Stop here when playing, in either direction (B)"});
  if (touch.clicked) panel.desk.toggle_breakpoint(line);
  const bool stops = frame.stops.lines.contains(line);
  const Rect number{gutter.x + 14, gutter.y + 2, gutter.w - 12, gutter.h - 4};
  if (stops || touch.hovered) canvas.box(number, theme.bad.faded(stops ? 1 : 0.3F), 5);
  canvas.text(number.inset(line < 1000 ? 3 : 0, 0), std::to_string(line),
              {11.5F, stops ? theme.on_accent : theme.faint, Face::Mono, Align::Right});
  const Point sign{gutter.x + 8, gutter.centre().y};
  if (marks.found.contains(line))
    canvas.icon(Icon::Warning, sign, 9, theme.bad);
  else if (line == marks.current)
    canvas.icon(Icon::Play, sign, 8, theme.good);
  else if (marks.parked.contains(line))
    canvas.icon(Icon::Pause, sign, 8, theme.warning);

  const auto cost = marks.costs.find(line);
  if (cost == marks.costs.end() || cost->second == 0) return;
  const Rect meter = row.cut_right(kCostWidth);
  const float share = static_cast<float>(cost->second) / static_cast<float>(marks.highest);
  const float width = (meter.w - 10) * share;
  if (width >= 1)
    canvas.box(Rect{meter.right() - 8 - width, meter.y, width, meter.h}.with_height(9),
               mix(theme.waiting, theme.warning, share), 2);
  panel.ui.explain({"cost", static_cast<std::uint64_t>(line)}, meter,
                   {percent(static_cast<double>(cost->second) / static_cast<double>(marks.total)) +
                    " of all warps' time goes on this line, issuing it or waiting for it."});
}

}  // namespace

std::string error_text(const Document& document, const Diagnostic& error) {
  const auto& [place, cause] = error;
  if (document.line_of(error) > 0) return fmt::format("Line {}: {}", place.line, cause);
  const std::string file = file_name_of(place.file);
  if (file.empty()) return capitalised(cause);
  return fmt::format("`{}{}`: {}", file, place.line > 0 ? fmt::format(":{}", place.line) : "", cause);
}

void draw_source(const PanelContext& panel, Rect area) {
  Ui& ui = panel.ui;
  Desk& desk = panel.desk;
  const std::optional<Source>& origin = panel.frame.loaded->origin;
  Rect header;
  area = ui.panel(area, "", &header);
  if (panel.link({"edit"}, header, desk.editing ? "Done" : "Edit",
                 "Change the kernel here; it reruns as you type (E)"))
    desk.editing = !desk.editing;
  if (desk.document.unsaved() && panel.link({"save"}, header, "Save", "Ctrl+S")) desk.save();
  const bool shows_origin = origin && !desk.editing;
  CodePane& code = shows_origin ? desk.document.origin : desk.document.source;
  {
    const auto clip = panel.canvas.cropped(header);
    panel.canvas.text(header,
                      (shows_origin ? origin->file : source_name(*panel.frame.loaded)) +
                          (desk.document.unsaved() ? "  •  edited" : ""),
                      {.size = 13.5F, .color = panel.theme.muted, .verbatim = true});
  }
  draw_errors(panel, area);

  const Rect rows = area.inset(-10, 0);
  Rect text{rows.x + kGutter + 4, rows.y, rows.w - kGutter - kCostWidth - 4, rows.h};
  if (desk.editing != panel.state.was_editing) ui.focus(desk.editing ? RegionId{"editor"} : RegionId{});
  panel.state.was_editing = desk.editing;
  code.layout(panel.canvas, text.w);
  if (desk.editing) {
    panel.canvas.card(rows.inset(0, -2), panel.theme.well, panel.theme.accent.faded(0.6F), 6);
    if (code.edit(ui, ui.control({"editor"}, rows), text.moved(0, -ui.scroll_state("source").offset)))
      panel.ui.reveal("source", area, code.caret_top(), CodePane::kRowHeight);
  }
  const LineMarks marks = marks_of(panel.frame, desk.document, shows_origin);
  // The pane moves only when there is something new to show, so that it can be scrolled away.
  const std::pair shown{marks.faulty.empty() ? marks.current : *marks.faulty.begin(),
                        panel.frame.selection.line};
  if (shown != panel.state.shown_lines && !desk.editing) {
    const int line =
        shown.second != panel.state.shown_lines.second && shown.second != 0 ? shown.second : shown.first;
    if (const Rect place = code.place_of_line({}, line); line != 0)
      panel.ui.reveal("source", area, place.y, place.h);
    float& top = ui.scroll_state("source").offset;
    top = std::round(top / CodePane::kRowHeight) * CodePane::kRowHeight;
  }
  panel.state.shown_lines = shown;
  const float offset =
      ui.scroll("source", area,
                code.layout(panel.canvas, text.w) -
                    (desk.editing || !code.buffer.text().ends_with('\n') ? 0 : CodePane::kRowHeight));
  const auto clip = panel.canvas.cropped(rows);
  const int last =
      std::min(code.line_at(offset + area.h),
               code.line_count() - (desk.editing || !code.buffer.text().ends_with('\n') ? 0 : 1));
  for (int line = code.line_at(offset); line <= last; ++line)
    draw_line_marks(panel, code.place_of_line(rows.moved(0, -offset), line), line, marks);
  code.draw(panel.canvas, text.moved(0, -offset), desk.editing && ui.memory().focus.name == "editor");
  if (!desk.editing && last < code.line_count() - 1) panel.ui.fade_foot(rows.inset(6, 0));
}

void draw_instructions(const PanelContext& panel, Rect area) {
  constexpr float kRow = 20;
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Frame& frame = panel.frame;
  Rect header;
  area = panel.ui.panel(area, "", &header);
  const bool written = frame.loaded->setup.build == Build::Written;
  if (frame.loaded->source.language != Language::Ptx &&
      panel.link({"build"}, header, written ? "as written" : "optimised",
                 "The written build keeps every branch and memory access of the source. The optimised one is "
                 "what a real compiler would run. Click to switch (O)."))
    panel.desk.toggle_build();
  const bool foreign = frame.preset().vendor != Vendor::Nvidia;
  canvas.text_if_fits(header,
                      {foreign ? "PTX, in place of this GPU's own code" : "Instructions (PTX)",
                       foreign ? "PTX, as a stand-in" : "PTX", "PTX"},
                      {13.5F, theme.muted});
  panel.ui.explain({"ptx"}, header, {"", "PTX"});

  const auto& instructions = frame.loaded->program().instructions;
  const ptx::Pc current = frame.current_pc();
  const std::pair shown{current, frame.selection.line};
  const bool resized = std::exchange(panel.state.instructions_height, area.h) != area.h;
  if (shown != panel.state.shown_instruction || resized) {
    ptx::Pc pc = current;
    for (ptx::Pc other = instructions.size();
         shown.second != panel.state.shown_instruction.second && shown.second != 0 && other-- > 0;)
      if (is_at_selection(frame, other)) pc = other;
    panel.ui.reveal("instructions", area, kRow * static_cast<float>(pc), kRow);
    float& offset = panel.ui.scroll_state("instructions").offset;
    offset = std::round(offset / kRow) * kRow;
  }
  panel.state.shown_instruction = shown;
  area.h = std::max(1.F, std::floor((area.h + 4) / kRow)) * kRow;
  const float offset = panel.ui.scroll("instructions", area, kRow * static_cast<float>(instructions.size()));
  const auto clip = canvas.cropped(area.inset(-10, 0));
  for (auto pc = static_cast<ptx::Pc>(offset / kRow);
       pc < instructions.size() && kRow * static_cast<float>(pc) < offset + area.h; ++pc) {
    const ptx::Instruction& instruction = instructions[pc];
    const Rect place{area.x - 10, area.y + kRow * static_cast<float>(pc) - offset, area.w + 20, kRow};
    const bool lit = pc == current && frame.issue && !frame.ended();
    if (lit) canvas.box(place, theme.tint(theme.accent, 0.2F), 4);
    if (is_at_selection(frame, pc)) canvas.box({place.x, place.y, 3, place.h}, theme.accent);
    const Touch touch = panel.ui.touch({"instruction", pc}, place);
    if (touch.hovered && instruction.form != nullptr)
      panel.ui.tip(touch, {fmt::format("{} From line {}.{}", instruction.form->description, instruction.line,
                                       instruction.folded
                                           ? " Machine code folds it into a neighbour, so it takes no time."
                                           : "")});
    if (touch.clicked) {
      Selection selection = frame.selection;
      selection.pc = selection.pc == pc ? ptx::kNoPc : pc;
      selection.line = frame.loaded->line_of(selection.pc);
      panel.select(selection);
    }
    Rect row = place.inset(10, 0);
    const Color ink = lit ? theme.text : instruction.folded ? theme.faint : theme.muted;
    if (instruction.guard.bank != ptx::Bank::None)
      row.cut_left(
          canvas.text(row, (instruction.guard.negated ? "@!" : "@") + operand_name(frame, instruction.guard),
                      {12.5F, theme.warning, Face::Mono}),
          7);
    row.cut_left(
        std::max(canvas.text(row, instruction.opcode, {12.5F, ink, lit ? Face::MonoBold : Face::Mono}),
                 place.x + 115 - row.x),
        8);
    canvas.text(row, instruction.text, {12.5F, ink, Face::Mono});
  }
}

}  // namespace warpwalk
