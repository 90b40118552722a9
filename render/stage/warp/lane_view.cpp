#include "render/stage/warp/lane_view.h"

#include <fmt/core.h>

#include "core/exec/location.h"
#include "core/narration/caption.h"
#include "core/narration/shown_opcode.h"
#include "core/narration/statement_words.h"
#include "core/narration/words.h"
#include "core/session/view.h"
#include "render/stage/parts/frame_queries.h"
#include "render/stage/parts/lanes.h"
#include "render/stage/parts/marks.h"
#include "render/stage/warp/matrix_picture.h"
#include "render/stage/warp/statement_heading.h"
#include "render/stage/warp/value_table.h"

namespace warpwalk {
namespace {

unsigned exponent_bits(ptx::Type type) {
  switch (type) {
    case ptx::Type::F32:
      return 8;
    case ptx::Type::F64:
      return 11;
    default:
      return 0;
  }
}

// From the highest. A float's sign and exponent have colours of their own.
void draw_bits(const StageContext& stage, Rect area, ptx::Type type, std::uint64_t bits, Color color) {
  const unsigned count = type == ptx::Type::Pred ? 1 : std::max(8U, 8 * ptx::bytes_of(type));
  const unsigned exponent = exponent_bits(type);
  if (count == 1) area = area.with_width(area.h);
  for (unsigned i = 0; i < count; ++i) {
    Color field = color;
    if (exponent != 0 && i <= exponent) field = i == 0 ? stage.theme.constant : stage.theme.warning;
    Rect cell = area.column(i, count, count > 32 ? 0.8F : 1.5F);
    const bool set = (bits >> (count - 1 - i) & 1) != 0;
    stage.canvas.box(set ? cell : cell.cut_bottom(3), set ? field : field.faded(0.4F), 1);
  }
}

struct ValueCard {
  std::string name, detail, text;
  ptx::Type type = ptx::Type::None;  // None to draw no bits.
  std::uint64_t bits = 0;
};

void draw_value_card(const StageContext& stage, Rect area, const ValueCard& card, Color color) {
  stage.canvas.card(area, stage.theme.raised, color.faded(0.7F));
  area = area.inset(10, gap::kUsual);
  const auto clip = stage.canvas.cropped(area);
  Rect top = area.cut_top(16);
  top.cut_left(stage.canvas.text(top, card.name, verbatim({font::kBody, color, Face::Mono})), gap::kSnug);
  stage.canvas.text_if_fits(top, {card.detail},
                            verbatim({font::kSmall, stage.theme.muted, Face::Mono, Align::Right}));
  if (card.type != ptx::Type::None) draw_bits(stage, area.cut_bottom(10), card.type, card.bits, color);
  stage.canvas.text(area, card.text, verbatim({font::kTitle, {}, Face::MonoBold, Align::Centre}));
}

enum class OperandSide : std::uint8_t { Sources, Results };
constexpr std::size_t kMostCards = 4;

// Cards along the top or the bottom of `area`, each wired to the unit. As `progress` goes from 0 to 1, values
// go in and then come out. Returns their row.
Rect draw_cards(const StageContext& stage, Rect area, Rect unit, OperandSide side,
                std::span<const ValueCard> cards, Color color, float progress) {
  constexpr float kWidestCard = 250;
  const bool results = side == OperandSide::Results;
  const float height = std::min(88.F, area.h * 0.31F);
  const float width = std::min(area.w, kWidestCard * static_cast<float>(cards.size()));
  const Rect row = (results ? area.cut_bottom(height) : area.cut_top(height)).with_width(width);
  const float t = 2 * progress - (results ? 1 : 0);
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Rect card = row.column(i, cards.size(), gap::kWide);
    const Rect port = unit.inset(14, 0).column(i, cards.size());
    const Curve wire = results ? Curve::vertical(port.at(0.5F, 1), card.at(0.5F, 0))
                               : Curve::vertical(card.at(0.5F, 1), port.at(0.5F, 0));
    stage.canvas.curve(wire, stage.theme.line, 3);
    if (t > 0 && t < 1) stage.canvas.glow(wire.at(t), 4, color);
    draw_value_card(stage, card, cards[i], color);
  }
  return row;
}

void draw_operand_cards(const StageContext& stage, Rect area, Rect unit, OperandSide side, unsigned lane) {
  const Frame& frame = stage.frame;
  const IssueRecord& issue = *frame.issue;
  const ptx::Instruction& instruction = frame.instruction(issue.pc);
  const bool results = side == OperandSide::Results;
  std::vector<ValueCard> cards;
  for (std::size_t i = 0; i < instruction.operands.size() && cards.size() < kMostCards; ++i)
    if (const ptx::Operand& operand = instruction.operands[i];
        (i < instruction.result_count) == results && operand.bank != ptx::Bank::None)
      cards.push_back({issued_name(frame, i),
                       std::string(ptx::kTypeNames[static_cast<unsigned>(operand.type)]),
                       issued_text(frame, i, lane), operand.type, issued_bits(frame, i, lane)});
  const bool awaited = results && stage.is_on_its_way(issue);
  const Color result_color = awaited ? stage.theme.warning : stage.theme.good;
  const Color color = results ? result_color : stage.theme.accent;
  const Rect row = draw_cards(stage, area, unit, side, cards, color, stage.progress(issue.when, issue.done));
  if (awaited && !cards.empty())
    stage.canvas.text_if_fits({row.right() + 12, row.y, area.right() - row.right() - 12, row.h},
                              {"still on its way"}, {font::kLead, color});
}

// What is updated in place also goes in, with its old value.
void draw_statement_cards(const StageContext& stage, Rect area, Rect unit, unsigned lane) {
  const StatementRecord& record = *stage.frame.statement;
  const ValueWriter write = value_writer(stage.frame);
  std::vector<ValueCard> sources, results;
  Color result_color = stage.theme.good;
  for (const NamedValue& value : values_of(record)) {
    if (!value.now.known.has(lane) || value.role == NamedValue::Role::Test) continue;
    const std::string name = name_in_lane(record, value, lane, write);
    const std::string was =
        value.old.known.has(lane) ? write(value.scalar, value.reading, value.old.values[lane]) : "";
    const bool is_update = value.part && !record.statement->parts[*value.part].operation.empty();
    if (is_update && !was.empty()) sources.insert(sources.begin(), {name, "", was});
    if (value.is_outcome()) result_color = outcome_color(stage.theme, value, lane);
    (value.is_outcome() ? results : sources)
        .push_back({value.role == NamedValue::Role::Result ? "result" : name,
                    !was.empty()         ? "was " + was
                    : name != value.name ? value.name
                                         : "",
                    write(value.scalar, value.reading, value.now.values[lane])});
  }
  const auto most = std::max(kMostCards, static_cast<std::size_t>(area.w / 150));
  const float progress = stage.progress(record.when, record.when + 1);
  draw_cards(stage, area, unit, OperandSide::Sources, std::span(sources).last(std::min(most, sources.size())),
             stage.theme.accent, progress);
  draw_cards(stage, area, unit, OperandSide::Results,
             std::span(results).first(std::min(most, results.size())), result_color, progress);
}

void draw_statement_sum(const StageContext& stage, Rect area, unsigned lane) {
  const StatementRecord& record = *stage.frame.statement;
  const bool runs = record.lanes.has(lane);
  std::string text =
      runs ? written_out(record, lane, value_writer(stage.frame)) : "This lane takes no part in it.";
  if (text.empty()) text = on_one_line(record.statement->text);
  const TextStyle style = verbatim({std::clamp(area.w * 1.5F / static_cast<float>(text.size()), 13.F, 20.F),
                                    runs ? stage.theme.on_accent : stage.theme.muted,
                                    runs ? Face::MonoBold : Face::Regular, Align::Centre});
  const Rect unit = Rect::around(area.centre(), std::min(area.w, stage.canvas.measure(text, style) + 44), 42);
  if (runs) draw_statement_cards(stage, area, unit, lane);
  stage.canvas.card(unit, runs ? stage.theme.good : stage.theme.well,
                    runs ? stage.theme.good : stage.theme.waiting, unit.h / 2);
  const auto clip = stage.canvas.cropped(unit);
  stage.canvas.text(unit.inset(14, 0), text, style);
}

void draw_operation(const StageContext& stage, Rect area, unsigned lane) {
  Canvas& canvas = stage.canvas;
  const Theme& theme = stage.theme;
  const Frame& frame = stage.frame;
  const std::string_view opcode = shown_opcode(frame.instruction(frame.current_pc()));
  const bool runs = frame.issue && frame.issue->enabled.has(lane);
  const TextStyle style{font::kTitle, runs ? theme.on_accent : theme.muted, Face::MonoBold, Align::Centre};
  const Rect unit = Rect::around(area.centre(), canvas.measure(opcode, style) + 44, 42);
  if (runs)
    for (const OperandSide side : {OperandSide::Sources, OperandSide::Results})
      draw_operand_cards(stage, area, unit, side, lane);
  canvas.card(unit, runs ? theme.good : theme.well, runs ? theme.good : theme.waiting, unit.h / 2);
  canvas.text(unit, opcode, style);
  if (!runs)
    canvas.text(area.with_height(tall::kRow).moved(0, 44),
                frame.issue ? "This lane takes no part in it." : "Not issued yet.",
                {font::kLead, theme.muted, Face::Regular, Align::Centre});
}

struct LaneFact {
  std::string name, value;
};

// The thread's place, and then the last of its scalar variables that there is room for.
std::vector<LaneFact> lane_facts(const Frame& frame, unsigned lane, std::size_t most) {
  const Launch& launch = frame.plan().launch;
  const Seat seat = frame.selection.seat;
  std::vector<LaneFact> facts{
      {"blockIdx", position_text(launch.grid, frame.slot(seat).block)},
      {"threadIdx", position_text(launch.block, seat.warp * frame.plan().warp_width + lane)}};
  const auto first_variable = std::ssize(facts);
  for (const VariableState& variable : frame.variables) {
    if (!variable.known.has(lane) || variable.type->kind != DataType::Kind::Scalar) continue;
    facts.push_back({variable.name, variable.waiting.has(lane)
                                        ? "waiting"
                                        : value_text(frame, *variable.type, variable.values[lane], 10)});
    if (facts.size() > most) facts.erase(facts.begin() + first_variable);
  }
  return facts;
}

void draw_lane_facts(const StageContext& stage, Rect area, unsigned lane) {
  constexpr std::size_t kLeastColumns = 4;
  const std::vector<LaneFact> facts = lane_facts(stage.frame, lane, area.w < 680 ? kLeastColumns : 6);
  for (std::size_t i = 0; i < facts.size(); ++i) {
    const Rect card = area.column(i, std::max(facts.size(), kLeastColumns), gap::kUsual);
    stage.canvas.box(card, stage.theme.raised, 7);
    const auto clip = stage.canvas.cropped(card);
    stage.canvas.text(card.inset(9, gap::kSnug).row(0, 2), facts[i].name,
                      {font::kSmall, stage.theme.muted, Face::Mono});
    stage.canvas.text(card.inset(9, gap::kSnug).row(1, 2), facts[i].value,
                      {font::kLarge, {}, Face::MonoBold});
  }
}

void draw_lane_heading(const StageContext& stage, Rect area, unsigned lane) {
  const Frame& frame = stage.frame;
  const Seat seat = frame.selection.seat;
  const std::uint64_t block = frame.slot(seat).block;
  const bool follows = frame.selection.followed_block.has_value();
  if (stage.button("follow", area, follows ? "Following" : "Follow this thread",
                   follows ? Emphasis::Strong : Emphasis::Plain,
                   "Steps and breakpoints then heed only this thread (F)")) {
    Selection next = frame.selection;
    next.lane = lane;
    next.followed_block = follows ? std::nullopt : std::optional(block);
    stage.send(command::Select{next});
  }
  std::string detail = "has no thread";
  if (present_lanes(frame).has(lane))
    detail = fmt::format("runs {}, in warp {} on SM {}", thread_name(frame.plan(), block, seat.warp, lane),
                         seat.warp, seat.multiprocessor);
  draw_heading(stage.canvas, area, fmt::format("Lane {}", lane), detail);
}

void draw_source_strip(const StageContext& stage, Rect area) {
  const Frame& frame = stage.frame;
  const std::string text = frame.statement ? on_one_line(frame.statement->statement->text)
                                           : std::string(source_of(frame, frame.current_pc()));
  if (text.empty()) return;
  stage.canvas.box(area, stage.theme.tint(stage.theme.accent), corner::kCard);
  const auto clip = stage.canvas.cropped(area);
  stage.canvas.text(area.inset(gap::kWide, 0), text, {font::kLead, {}, Face::Mono, Align::Centre});
}

}  // namespace

void draw_lane_view(const StageContext& stage, Rect area) {
  const Frame& frame = stage.frame;
  const unsigned lane = frame.selection.lane.value_or(0);
  draw_lane_heading(stage, area.cut_top(kHeadingHeight, 10), lane);
  stage.canvas.outline(draw_lane_strip(stage, area).inset(-2.5F), stage.theme.text, corner::kCard, 2);
  if (frame.issue && is_matrix_product(frame.instruction(frame.issue->pc)))
    return draw_matrix_product(stage, area, *frame.issue);
  if (present_lanes(frame).has(lane)) draw_lane_facts(stage, area.cut_top(56, 14), lane);
  Rect heading = area.cut_top(frame.shows_statements() || frame.selection.by_instruction ? kHeadingHeight : 0,
                              gap::kSnug);
  if (frame.statement)
    draw_statement_heading(stage, heading);
  else
    draw_level_switch(stage, heading);
  draw_source_strip(stage, area.cut_top(30, gap::kLoose));
  if (frame.statement)
    draw_statement_sum(stage, area, lane);
  else if (!frame.shows_statements())
    draw_operation(stage, area, lane);
}

}  // namespace warpwalk
