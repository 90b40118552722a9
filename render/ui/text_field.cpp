// Text fields. ImGui edits the text, and the Canvas sets its letters.
#include <limits>

#include "core/base/text.h"
#include "render/ui/imgui_bridge.h"
#include "render/ui/ui.h"

namespace warpwalk {
namespace {

constexpr float kFieldMargin = 11, kNoEdge = std::numeric_limits<float>::max();

// ImGui 1.86 cannot wrap, so it edits a copy in which a line break stands for the space that ends each row.
class WrappedText {
 public:
  WrappedText(std::string text, float width) : text_(std::move(text)), width_(width) { wrap(); }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& rows() const { return rows_; }

  // Makes in the text the change that `edited` has made in the rows.
  void follow(std::string_view edited) {
    const auto [from, added] = std::ranges::mismatch(rows_, edited);
    const auto [to, added_end] = std::mismatch(rows_.rbegin(), std::reverse_iterator(from), edited.rbegin(),
                                               std::reverse_iterator(added));
    text_.replace(from - rows_.begin(), to.base() - from, std::string(added, added_end.base()));
    wrap();
  }

 private:
  void wrap() {
    rows_ = text_;
    float filled = 0, filled_at_space = 0;
    std::optional<std::size_t> space;
    for (std::string_view rest = text_; !rest.empty();) {
      const std::size_t at = text_.size() - rest.size();
      const char32_t letter = take_letter(rest);
      filled += field_advance(letter) * kFieldLine * font::kLead;
      if (letter == ' ' || letter == '\n') {
        space = at;
        filled_at_space = filled;
      }
      if (space && (filled > width_ || letter == '\n')) {
        rows_[*std::exchange(space, std::nullopt)] = '\n';
        filled -= filled_at_space;
      }
    }
  }

  std::string text_, rows_;
  float width_;
};

// While a field is being typed in, ImGui keeps a text of its own, which only a callback can change.
struct FieldChange {
  WrappedText* text = nullptr;
  bool replaces = false, moves_caret = false;

  static int apply(ImGuiInputTextCallbackData* field) {
    const auto& change = *static_cast<FieldChange*>(field->UserData);
    const std::string& rows = change.text->rows();
    if (change.replaces) {
      field->DeleteChars(0, field->BufTextLen);
      field->InsertChars(0, rows.c_str());
    }
    change.text->follow(field->Buf);
    if (rows != field->Buf) {
      std::ranges::copy(rows, field->Buf);  // They are of one length, so the caret stays.
      field->BufDirty = true;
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
  WrappedText wrapped(text, options.many_lines ? area.w - 2 * kFieldMargin - gap::kLoose : kNoEdge);
  FieldChange change{&wrapped, was_replaced, was_replaced || (arrives && !options.selects_all)};

  const Rect first_line = (options.many_lines ? Rect{area.x, area.y, area.w, tall::kField} : area);
  learn_letters(text);
  push_font_size(font::kLead * kFieldLine / canvas.pixel());
  push_frame_of(canvas, first_line, kFieldMargin);
  const ImVec2 size = place_next(canvas, area);
  std::string edited = wrapped.rows();
  Point scrolled;
  if (options.many_lines) {
    ImGui::InputTextMultiline("##text", &edited, size, ImGuiInputTextFlags_CallbackAlways, FieldChange::apply,
                              &change);
    scrolled.y = ImGui::GetCurrentWindow()->DC.ChildWindows.back()->Scroll.y;
  } else {
    ImGui::SetNextItemWidth(size.x);
    ImGui::InputText("##text", &edited, ImGuiInputTextFlags_CallbackAlways, FieldChange::apply, &change);
  }
  wrapped.follow(edited);
  ImGui::PopStyleVar();
  pop_font_size();
  take_boxes(canvas, 0);
  if (ImGui::GetActiveID() == field) scrolled.x = sideways_scroll_of(*ImGui::GetInputTextState(field));
  if (touched.focused) {
    has_field_ = true;
    memory_.typing = options.many_lines ? UiMemory::Typing::Lines : UiMemory::Typing::Line;
    memory_.typed = wrapped.text();
  }

  const Rect line = first_line.inset(kFieldMargin, 0).with_height(font::kLead * kFieldLine);
  if (edited.empty()) canvas.text(line.moved(gap::kHair, 0), options.placeholder, {font::kLead, theme.faint});
  draw_field_text(line.moved(-scrolled.x * canvas.pixel(), -scrolled.y * canvas.pixel()), wrapped.rows());
  return std::exchange(text, wrapped.text()) != wrapped.text();
}

}  // namespace warpwalk
