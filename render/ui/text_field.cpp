// Text fields. ImGui edits the text, and the Canvas sets its letters.
#include "core/base/text.h"
#include "render/ui/imgui_bridge.h"
#include "render/ui/ui.h"

namespace warpwalk {
namespace {

constexpr float kFieldMargin = 11;

// While a field is being typed in, ImGui keeps a text of its own, which only a callback can change.
struct FieldChange {
  const std::string* text = nullptr;
  bool moves_caret = false;

  static int apply(ImGuiInputTextCallbackData* field) {
    const auto& change = *static_cast<FieldChange*>(field->UserData);
    if (change.text != nullptr) {
      field->DeleteChars(0, field->BufTextLen);
      field->InsertChars(0, change.text->c_str());
    }
    if (change.moves_caret)
      field->CursorPos = field->SelectionStart = field->SelectionEnd = field->BufTextLen;
    return 0;
  }
};

}  // namespace

// A backtick is a letter like any other here.
void Ui::draw_field_text(Rect area, std::string_view text) {
  for (const std::string_view line : lines_of(text)) {
    Rect room = area.cut_top(font::kLead * kFieldLine);
    room.w = 1e6F;
    for (std::string_view rest = line; !rest.empty();) {
      const bool is_tick = rest.front() == '`';
      const std::string_view piece = rest.substr(0, is_tick ? 1 : rest.find('`'));
      room.x += canvas.text(room, piece, verbatim({font::kLead, {}, is_tick ? Face::Mono : Face::Regular}));
      rest.remove_prefix(piece.size());
    }
  }
}

bool Ui::text_field(const RegionId& id, Rect area, std::string& text, const FieldOptions& options) {
  const Touch touched = control(id, area);
  if (!canvas.visible(area)) return false;
  canvas.card(area, theme.well, touched.focused ? theme.accent : theme.line, corner::kPanel);
  const auto clip = canvas.cropped(area.inset(kFieldMargin - gap::kHair, gap::kHair));
  const ImGuiItem item(id);
  const ImGuiID field = ImGui::GetID("##text");
  const bool was_active = ImGui::GetActiveID() == field;
  const bool arrives = touched.focused && !was_active && !input_.down && !input_.pressed;
  if (arrives) start_typing_in(field);
  if (was_active && !touched.focused) ImGui::ClearActiveID();
  const bool was_replaced = was_active && text != memory_.typed;
  FieldChange change{was_replaced ? &text : nullptr, was_replaced || (arrives && !options.selects_all)};

  const Rect first_line = (options.many_lines ? Rect{area.x, area.y, area.w, tall::kField} : area);
  learn_letters(text);
  push_font_size(font::kLead * kFieldLine / canvas.pixel());
  push_frame_of(canvas, first_line, kFieldMargin);
  const ImVec2 size = place_next(canvas, area);
  std::string edited = text;
  Point scrolled;
  if (options.many_lines) {
    ImGui::InputTextMultiline("##text", &edited, size, ImGuiInputTextFlags_CallbackAlways, FieldChange::apply,
                              &change);
    scrolled.y = ImGui::GetCurrentWindow()->DC.ChildWindows.back()->Scroll.y;
  } else {
    ImGui::SetNextItemWidth(size.x);
    ImGui::InputText("##text", &edited, ImGuiInputTextFlags_CallbackAlways, FieldChange::apply, &change);
  }
  ImGui::PopStyleVar();
  pop_font_size();
  take_boxes(canvas, 0);
  if (ImGui::GetActiveID() == field) scrolled.x = sideways_scroll_of(*ImGui::GetInputTextState(field));
  if (touched.focused) {
    has_field_ = true;
    memory_.typing = options.many_lines ? UiMemory::Typing::Lines : UiMemory::Typing::Line;
    memory_.typed = edited;
  }

  const Rect line = first_line.inset(kFieldMargin, 0).with_height(font::kLead * kFieldLine);
  if (edited.empty()) canvas.text(line.moved(gap::kHair, 0), options.placeholder, {font::kLead, theme.faint});
  draw_field_text(line.moved(-scrolled.x * canvas.pixel(), -scrolled.y * canvas.pixel()), edited);
  return std::exchange(text, edited) != edited;
}

}  // namespace warpwalk
