#include "app/panels/stage_panel.h"

#include "core/narration/caption.h"

namespace warpwalk {

void draw_stage_panel(const PanelContext& panel, Rect area, double time) {
  const StageLook& look = panel.state.look();
  const Cues& cues = panel.state.cues();
  PlacedStage& placed = panel.memory.stage;
  StageState& stage = placed.state;
  if (std::exchange(placed.stage_cue, cues.stage) != cues.stage) stage.jump_to(look.view);
  if (std::exchange(placed.host_cue, cues.host) != cues.host)
    stage.host = {.microseconds = cues.host_microseconds};
  stage.view = look.view;
  stage.camera = look.camera;
  stage.data = look.data;
  stage.host.vocabulary = panel.state.vocabulary();
  for (Command& command : placed.draw(panel.ui, area, *panel.state.player().shown_frame(), time))
    panel.ask(std::move(command));
  if (StageLook steered{stage.view, stage.camera, stage.data}; steered != look) panel.ask(std::move(steered));
}

void draw_data_beside(const PanelContext& panel, Rect area, double time) {
  PlacedStage& placed = panel.memory.data_stage;
  StageLook look = panel.state.look();
  placed.state.view = View::Data;
  placed.state.data = look.data;
  placed.state.with_buttons = panel.memory.stage.state.with_buttons;
  for (Command& command : placed.draw(panel.ui, area, *panel.state.player().shown_frame(), time))
    panel.ask(std::move(command));
  if (std::exchange(look.data, placed.state.data) != placed.state.data) panel.ask(std::move(look));
}

std::string caption_of(const AppState& state) {
  const TalkStep* step = state.talk().scripted();
  if (step != nullptr && (!step->caption.empty() || step->picture || state.shows<screen::Compare>()))
    return step->caption;
  return caption(state.frame(), state.look().view, state.look().data);
}

void draw_caption(const PanelContext& panel, Rect area, float size) {
  const std::string text = caption_of(panel.state);
  TextStyle style{size, {}, Face::Regular, Align::Centre};
  while (style.size > 12 && panel.canvas.paragraph_height(area.w, text, style) > area.h + 2)
    style.size -= 0.5F;
  // Lines of about equal length read better than a long one and a stray word.
  const float height = panel.canvas.paragraph_height(area.w, text, style);
  while (height > 2 * style.size && panel.canvas.paragraph_height(area.w * 0.93F, text, style) == height)
    area = area.with_width(area.w * 0.93F);
  panel.canvas.paragraph(area.with_height(height), text, style);
}

}  // namespace warpwalk
