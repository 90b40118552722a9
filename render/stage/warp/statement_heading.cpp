#include "render/stage/warp/statement_heading.h"

#include <fmt/core.h>

#include "core/base/phrases.h"
#include "core/narration/statement_words.h"
#include "core/stepping/whereabouts.h"

namespace warpwalk {

void draw_level_switch(const StageContext& stage, Rect& heading) {
  if (!has_statements(stage.frame.plan())) return;
  Selection next = stage.frame.selection;
  next.by_instruction = !next.by_instruction;
  if (stage.button("level", heading, next.by_instruction ? "Instructions" : "Statements", Emphasis::Plain,
                   next.by_instruction ? "Show and step by the instructions that the GPU runs (I)"
                                       : "Show and step by the statements of the source (I)"))
    stage.send(command::Select{next});
}

void draw_statement_heading(const StageContext& stage, Rect area) {
  const Frame& frame = stage.frame;
  const StatementRecord& record = *frame.statement;
  const SourceStatement& statement = *record.statement;
  draw_level_switch(stage, area);
  const auto clip = stage.canvas.cropped(area);
  const std::string who = fmt::format("block {}, warp {}", record.block, frame.selection.seat.warp);
  area.cut_right(stage.canvas.text(
                     area, area.w > 600 ? fmt::format("{}  ·  cycle {}", who, with_commas(record.when)) : who,
                     {font::kBody, stage.theme.muted, Face::Regular, Align::Right}),
                 14);
  // Of a deep stack, the ends matter most.
  std::string calls;
  for (std::size_t index = record.callers.size(); index-- > 0;)
    if (index == 0 || index + 1 == record.callers.size() || record.callers.size() <= 3)
      calls += fmt::format("{}:{} › ", record.callers[index].function, record.callers[index].line);
    else if (index == 1)
      calls += fmt::format("{} more › ", record.callers.size() - 2);
  if (!calls.empty())
    area.cut_left(stage.canvas.text(area.with_width(area.w * 0.6F).moved(-area.w * 0.2F, 0), calls,
                                    verbatim({font::kLead, stage.theme.muted, Face::Mono})),
                  gap::kHair);
  area.cut_left(stage.canvas.text(area, statement.function, verbatim({font::kLarge, {}, Face::MonoBold})),
                gap::kWide);
  const std::string line = line_text(frame, statement.file, statement.line);
  const std::string_view kind = kind_text(statement);
  stage.canvas.text_if_fits(area, {kind.empty() ? line : fmt::format("{}, {}", line, kind), line},
                            {font::kLead, stage.theme.muted});
}

}  // namespace warpwalk
