#include "app/lecture/talk_strip.h"

#include <fmt/core.h>

#include "core/base/text_file.h"

namespace warpwalk {
namespace {

constexpr float kStepWidth = 116, kStepPitch = kStepWidth + gap::kUsual;

void draw_more_menu(const PanelContext& panel, Rect area) {
  const std::pair<MenuItem, Action> rows[] = {
      {{"Add what is on screen as a question"}, talk_action::Add{.as_question = true}},
      {{"Add a picture…"}, action::ShowDialog{Dialog::AddPicture}},
      {{"Replace this step with what is on screen"}, talk_action::Replace{}},
      {{"Redo", "Ctrl+Y"}, talk_action::Redo{}},
      {{"Save the talk", "Ctrl+S", false, true}, talk_action::Save{}},
      {{"Save the talk as…"}, action::ShowDialog{Dialog::SaveTalk}},
      {{"Export as a PDF or a web page…"}, action::ShowDialog{Dialog::ExportTalk}},
      {{"Close the talk"}, talk_action::Close{}}};
  std::vector<MenuItem> items;
  for (const auto& [item, action] : rows) items.push_back(item);
  if (const auto chosen = panel.ui.menu("talk.more", area, "More", items)) panel.ask(rows[*chosen].second);
}

void draw_strip_header(const PanelContext& panel, Rect row) {
  const TalkSession& talk = panel.state.talk();
  const std::size_t current = talk.current();
  const auto button = [&](const std::string& name, std::string_view label, std::string_view hint,
                          const Action& action, Emphasis emphasis = Emphasis::Plain) {
    if (panel.ui.button({"talk." + name},
                        row.cut_left(panel.ui.button_width(label) - gap::kTight, gap::kTight), label,
                        emphasis, hint))
      panel.ask(action);
  };
  const auto mover = [&](const std::string& name, Icon icon, std::string_view hint, std::size_t to) {
    if (panel.ui.icon_button({"talk." + name}, row.cut_left(tall::kField, gap::kTight), icon, hint))
      panel.ask(talk_action::Move{current, to});
  };
  button("add", "Add a step", "What is on screen, after this step (K)", talk_action::Add{}, Emphasis::Strong);
  button("edit", "Words…", "This step's title, caption, notes and question (Shift+K)",
         action::ShowDialog{Dialog::TalkStep});
  mover("earlier", Icon::StepBack, "Move this step earlier, or drag it", current - 1);
  mover("later", Icon::StepForward, "Move this step later, or drag it", current + 1);
  button("delete", "Delete", "This step", talk_action::Delete{});
  button("undo", "Undo", "Ctrl+Z", talk_action::Undo{});
  draw_more_menu(panel, row.cut_left(76, gap::kUsual));
  if (talk.scripted() == nullptr)
    button("return", fmt::format("Back to step {}", current + 1), "F2", talk_action::Return{},
           Emphasis::Link);
  const std::string name = talk.file().empty() ? "Talk" : file_name_of(talk.file());
  panel.cropped_text(row, talk.unsaved() ? name + "  •  edited" : name,
                     verbatim({font::kBody, panel.theme.muted, Face::Regular, Align::Right}));
}

}  // namespace

// The wheel moves along the steps, and the current one comes into sight with its neighbours.
void TalkStrip::scroll_steps(const PanelContext& panel, Rect area, std::size_t fitting) {
  const TalkSession& talk = panel.state.talk();
  const Point wheel = panel.ui.take_wheel(area);
  const auto current = static_cast<std::ptrdiff_t>(talk.current()),
             room = static_cast<std::ptrdiff_t>(fitting);
  auto first = static_cast<std::ptrdiff_t>(first_) - std::lround(wheel.x + wheel.y);
  if (std::exchange(shown_current_, talk.current()) != talk.current())
    first = std::min(std::max(first, current + 2 - room), current - 1);
  first_ = std::max<std::ptrdiff_t>(0, std::min(first, std::ssize(talk.talk().steps) - room));
}

void TalkStrip::draw(const PanelContext& panel, Rect area, StepPictures& pictures) {
  const TalkSession& talk = panel.state.talk();
  const std::vector<TalkStep>& steps = talk.talk().steps;
  area = panel.ui.panel(area).inset(0, -gap::kHair);
  draw_strip_header(panel, area.cut_top(tall::kControl - gap::kHair, gap::kSnug));
  scroll_steps(panel, area, static_cast<std::size_t>(std::max(1.F, area.w / kStepPitch)));
  pictures.forget_all_but(talk.talk());

  const auto clip = panel.canvas.cropped(area.inset(-gap::kTight));
  const auto left_of = [&](std::size_t index) {
    return area.x + kStepPitch * static_cast<float>(index - first_);
  };
  for (std::size_t index = first_; index < steps.size() && left_of(index) < area.right(); ++index) {
    Rect card{left_of(index), area.y, kStepWidth, area.h};
    const bool is_current = index == talk.current();
    const Touch touch = panel.ui.row({"talk.step", index}, card.inset(-gap::kHair), is_current);
    const Rect label = card.cut_bottom(18, gap::kHair).inset(gap::kTight, 0);
    pictures.draw(panel.canvas, card, steps[index]);
    panel.canvas.outline(card, is_current ? panel.theme.accent : panel.theme.line, corner::kCard,
                         is_current ? 2 : 1);
    panel.canvas.text(label, fmt::format("{}  {}", index + 1, label_of(steps[index])),
                      {font::kSmall, is_current ? panel.theme.text : panel.theme.muted});
    if (touch.held && panel.ui.dragged_region() != nullptr) {
      const auto to =
          std::min(first_ + static_cast<std::size_t>(std::max(0.F, touch.pointer.x - area.x) / kStepPitch),
                   steps.size() - 1);
      panel.canvas.box({left_of(to + (to > index ? 1 : 0)) - gap::kSnug, area.y, gap::kTight, area.h},
                       panel.theme.good, gap::kHair);
      if (panel.ui.input().released) panel.ask(talk_action::Move{index, to});
    } else if (touch.double_clicked) {
      panel.ask(action::ShowDialog{Dialog::TalkStep});
    } else if (touch.clicked) {
      panel.ask(talk_action::GoTo{index});
    }
  }
}

}  // namespace warpwalk
