#include "app/panels/source_panel.h"

#include <fmt/core.h>

#include <utility>

#include "app/panels/complaints.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/narration/variable_table.h"

namespace warpwalk {
namespace {

constexpr float kGutter = 46, kCostWidth = 34;

std::map<int, std::uint64_t> cost_by_line(const Frame& frame) {
  std::map<int, std::uint64_t> costs;
  const std::vector<Counters>& counters = frame.survey->by_instruction;
  for (ptx::Pc pc = 0; pc < counters.size(); ++pc)
    costs[frame.loaded->line_of(pc)] += counters[pc].warp_cycles();
  return costs;
}

// The first error, or else the first warning.
void draw_errors(const PanelContext& panel, Rect& area, std::span<const Complaint> complaints) {
  const bool is_error = !panel.frame.errors.empty();
  const std::vector<Diagnostic>& all = is_error ? panel.frame.errors : panel.frame.loaded->compiled->warnings;
  if (all.empty()) return;
  const std::string text = panel.state.document().describe(all.front());
  const Color color = is_error ? panel.theme.bad : panel.theme.warning;
  const float height = std::min(area.h * (is_error ? 0.5F : 0.4F),
                                panel.canvas.paragraph_height(area.w - 20, text, {font::kSmall}) + 34);
  const Rect card = area.cut_bottom(height, gap::kSnug).inset(-gap::kTight, 0);
  panel.canvas.card(card, panel.theme.tint(color, 0.13F), color);
  Rect inside = card.inset(gap::kWide, gap::kSnug);
  Rect heading = inside.cut_top(tall::kRow);
  offer_fix(panel, heading, complaints);
  panel.canvas.icon(Icon::Warning, heading.cut_left(11, gap::kSnug).centre(), 10, color);
  const std::string brief = is_error ? "The last good run stays" : counted(all.size(), "warning");
  panel.canvas.text_if_fits(heading, {brief + (is_error ? " on screen" : " from the compiler"), brief},
                            {font::kSmall, color, Face::Bold});
  panel.ui.scrolling("errors", inside,
                     [&](Rect room) { return panel.canvas.paragraph(room, text, {font::kSmall}); });
}

// The statement within its line.
void draw_statement_marks(const PanelContext& panel, const CodePane& code, Rect text, int current_line) {
  const TextBuffer& source = panel.state.document().source;
  const SourceStatement* statement = panel.frame.statement ? panel.frame.statement->statement : nullptr;
  if (statement != nullptr && statement->line == current_line && statement->column > 0 &&
      statement->kind != SourceStatement::Kind::Entry)
    for (const Rect place :
         code.places_of(text, {source.position_of(statement->line, statement->column),
                               source.position_of(statement->end_line, statement->end_column)}))
      panel.canvas.card(place.inset(-gap::kHair, 1), panel.theme.tint(panel.theme.accent, 0.34F),
                        panel.theme.accent, 3);
}

void offer_variables(const PanelContext& panel, const std::vector<CodePane::Word>& names) {
  for (const CodePane::Word& name : names) {
    if (parts_named(panel.frame, name.text, name.line).empty()) continue;
    const Touch touch = panel.ui.touch({"variable", name.start}, name.place);
    if (touch.clicked) panel.select_line(name.line == panel.frame.selection.line ? 0 : name.line);
    if (!touch.hovered) continue;
    const auto [title, rows] = variable_table(panel.frame, name.text, name.line);
    panel.ui.tip(touch, {title, "", rows});
  }
}

struct LineMarks {
  int current = 0;
  std::set<int> parked;         // Where the warp's other paths wait.
  std::vector<int> pointed_at;  // By a lesson's step.
  std::set<int> faulty, found;  // With an error, and with a finding.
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
  if (document.source.text() != frame.loaded->source.text || (frame.loaded->origin && !shows_origin))
    return marks;
  marks.current = frame.ended() && !(frame.statement && frame.statement->when + 1 == frame.now)
                      ? 0
                      : frame.current_line();
  if (const Finding* finding = frame.selected_finding(); finding != nullptr)
    if (const std::vector<int> lines = shown_lines_of(*finding, *frame.loaded); !lines.empty())
      marks.current = lines.front();
  for (const Finding& finding : frame.checks->findings)
    for (const int line : shown_lines_of(finding, *frame.loaded)) marks.found.insert(line);
  if (frame.statement) {
    for (const WaitingLanes& others : frame.statement->waiting)
      if (others.next != nullptr && frame.loaded->shows(others.next->file))
        marks.parked.insert(others.next->line);
  } else if (frame.block) {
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

// A step selects the first of its lines, and the others go with that one.
std::vector<int> lines_of_step(const PanelContext& panel) {
  const Tutor& tutor = panel.state.tutor();
  const Page* page = tutor.active() ? tutor.page() : nullptr;
  if (page == nullptr || !page->moment || page->listings.empty()) return {};
  const int first = page->moment->selection.line;
  return first != 0 && first == panel.frame.selection.line ? page->listings.front().lines
                                                           : std::vector<int>{};
}

void draw_gutter(const PanelContext& panel, Rect gutter, int line, const LineMarks& marks) {
  Canvas& canvas = panel.canvas;
  const Theme& theme = panel.theme;
  const Touch touch = panel.ui.touch({"breakpoint", static_cast<std::uint64_t>(line)}, gutter);
  panel.ui.tip(touch, {"Stop here when playing, in either direction (B)"});
  if (touch.clicked) panel.ask(toggle_breakpoint(panel.frame, line));
  const bool stops = panel.frame.stops.lines.contains(line);
  const Rect number{gutter.x + 14, gutter.y + 2, gutter.w - 12, gutter.h - 4};
  if (stops || touch.hovered) canvas.box(number, theme.bad.faded(stops ? 1 : 0.3F), corner::kCard);
  canvas.text(number.inset(line < 1000 ? 3 : 0, 0), std::to_string(line),
              {font::kFine, stops ? theme.on_accent : theme.faint, Face::Mono, Align::Right});
  const Point sign{gutter.x + 8, gutter.centre().y};
  if (marks.found.contains(line))
    canvas.icon(Icon::Warning, sign, 9, theme.bad);
  else if (line == marks.current)
    canvas.icon(Icon::Play, sign, 8, theme.good);
  else if (marks.parked.contains(line))
    canvas.icon(Icon::Pause, sign, 8, theme.warning);
}

void draw_line_cost(const PanelContext& panel, Rect meter, int line, const LineMarks& marks) {
  const auto cost = marks.costs.find(line);
  if (cost == marks.costs.end() || cost->second == 0) return;
  const float share = static_cast<float>(cost->second) / static_cast<float>(marks.highest);
  const float width = (meter.w - 10) * share;
  if (width >= 1)
    panel.canvas.box(Rect{meter.right() - 8 - width, meter.y, width, meter.h}.with_height(9),
                     mix(panel.theme.waiting, panel.theme.warning, share), 2);
  panel.ui.explain({"cost", static_cast<std::uint64_t>(line)}, meter,
                   {percent(static_cast<double>(cost->second) / static_cast<double>(marks.total)) +
                    " of all warps' time goes on this line, issuing it or waiting for it."});
}

void draw_line_marks(const PanelContext& panel, Rect place, int line, const LineMarks& marks) {
  const Theme& theme = panel.theme;
  const bool is_selected = line == panel.frame.selection.line;
  if (marks.faulty.contains(line))
    panel.canvas.card(place, theme.tint(theme.bad, 0.2F), theme.bad, corner::kRow);
  else if (line == marks.current)
    panel.canvas.box(place, theme.tint(theme.accent, 0.2F), corner::kRow);
  if (is_selected || std::ranges::count(marks.pointed_at, line) > 0)
    panel.canvas.outline(place, theme.accent, corner::kRow, 1);
  if (!panel.state.is_editing() && panel.ui.touch({"line", static_cast<std::uint64_t>(line)}, place).clicked)
    panel.select_line(is_selected ? 0 : line);
  Rect row = place.cut_top(CodePane::kRowHeight);
  draw_gutter(panel, row.cut_left(kGutter - gap::kUsual), line, marks);
  draw_line_cost(panel, row.cut_right(kCostWidth), line, marks);
}

// PTX shows the source that it was made from, if that is known, but it is the PTX that is edited.
bool shows_origin(const PanelContext& panel) {
  return panel.frame.loaded->origin && !panel.state.is_editing();
}

void draw_source_header(const PanelContext& panel, Rect header) {
  const AppState& state = panel.state;
  const Loaded& loaded = *panel.frame.loaded;
  const bool is_unsaved = state.document().unsaved() && !panel.is_still();
  if (!panel.is_still() && panel.link({"edit"}, header, state.is_editing() ? "Done" : "Edit",
                                      "Change the kernel here; it reruns as you type (E)"))
    panel.ask(action::SetEditing{!state.is_editing()});
  if (is_unsaved && !state.presenting() && panel.link({"save"}, header, "Save", "Ctrl+S"))
    panel.ask(action::Save{});
  const std::string name = shows_origin(panel) ? loaded.origin->file : source_name(loaded);
  panel.cropped_text(header, is_unsaved ? name + "  •  edited" : name,
                     verbatim({font::kBody, panel.theme.muted}));
}

// A newly selected line, or else a new error or the current line; otherwise 0.
int line_to_reveal(const PanelContext& panel, const LineMarks& marks) {
  const int current = marks.faulty.empty() ? marks.current : *marks.faulty.begin();
  const int selected = panel.frame.selection.line;
  const bool has_moved = std::exchange(panel.memory.shown_current_line, current) != current;
  const bool is_reselected = std::exchange(panel.memory.shown_selected_line, selected) != selected;
  if (panel.state.is_editing() || (!has_moved && !is_reselected && !panel.is_still())) return 0;
  return is_reselected && selected != 0 ? selected : current;
}

}  // namespace

float source_height(const PanelContext& panel, float width) {
  constexpr float kSides = 88, kHeader = 48, kErrors = 80;
  const TextBuffer& source = panel.state.document().source;
  return panel.memory.editor.height_for(panel.canvas, source, width - kSides) + kHeader +
         (panel.frame.errors.empty() ? 0 : kErrors);
}

void draw_source(const PanelContext& panel, Rect area) {
  const Document& document = panel.state.document();
  const bool is_editing = panel.state.is_editing(), is_origin = shows_origin(panel);
  const std::vector<Complaint> complaints = is_origin ? std::vector<Complaint>{} : complaints_of(panel.state);
  Rect header;
  area = panel.ui.panel(area, "", &header);
  draw_source_header(panel, header);
  draw_errors(panel, area, complaints);
  if (!panel.is_still() && std::exchange(panel.memory.was_editing, is_editing) != is_editing)
    panel.ui.focus(is_editing ? RegionId{kEditorRegion} : RegionId{});

  LineMarks marks = marks_of(panel.frame, document, is_origin);
  marks.pointed_at = lines_of_step(panel);
  const auto draw_marks = [&](const CodePane& code, Rect text, int first_line, int last_line) {
    if (marks.current == 0) return;
    if (!is_origin) draw_statement_marks(panel, code, text, marks.current);
    if (!is_editing) offer_variables(panel, code.names(text, first_line, last_line));
  };
  const CodeLook look{.editable = is_editing,
                      .language = document.setup()->scene.language,
                      .complaints = complaints,
                      .gutter = kGutter,
                      .margin = kCostWidth,
                      .revealed_line = line_to_reveal(panel, marks),
                      .draw_line = [&](Rect place, int line) { draw_line_marks(panel, place, line, marks); },
                      .draw_marks = draw_marks};
  for (Edit& change :
       panel.memory.editor.draw(panel.ui, area, is_origin ? document.origin : document.source, look))
    panel.ask(action::EditSource{std::move(change)});
}

}  // namespace warpwalk
