// Panes and tables that scroll.
#include "render/ui/imgui_bridge.h"
#include "render/ui/ui.h"

namespace warpwalk {
namespace {

// Rows may reach this far beyond the sides of a pane, whose scroll bar stands on its right.
constexpr float kPaneReach = 10;

}  // namespace

Ui::Pane Ui::scroll(const std::string& name, Rect area, float content_height) {
  constexpr float kKeyStep = 54;
  const Rect outer = area.inset(-kPaneReach, 0);
  const bool is_shown = canvas.visible(area);
  Pane pane(canvas.cropped(outer), is_shown ? ImGui::EndChild : nullptr);
  pane.inside = area;
  if (!is_shown) return pane;

  UiMemory::Scroll& state = memory_.scroll[name];
  const float spare = content_height - area.h > 0.5F ? content_height - area.h : 0;
  if (spare > 0) memory_.scrollable.push_back(canvas.to_pixels(area));
  if (spare > 0 && control({name + ".scroll"}, {area.right(), area.y, kPaneReach, area.h}).focused &&
      memory_.focus_shown) {
    if (take_key(Key::Up)) state.goal = state.offset - kKeyStep;
    if (take_key(Key::Down)) state.goal = state.offset + kKeyStep;
  }
  const ImVec2 size = place_next(canvas, outer);
  if (const auto goal = std::exchange(state.goal, {}))
    ImGui::SetNextWindowScroll({-1, std::round(std::clamp(*goal, 0.F, spare) / canvas.pixel())});
  ImGui::SetNextWindowContentSize(
      {1, spare > 0 ? std::floor(size.y) + std::ceil(spare / canvas.pixel()) : 1});
  ImGui::BeginChild(name.c_str(), size);
  take_boxes(canvas, gap::kHair);
  pane.offset = state.offset = std::min(ImGui::GetScrollY() * canvas.pixel(), spare);
  pane.inside.y -= pane.offset;
  return pane;
}

void Ui::scrolling(const std::string& name, Rect area, const std::function<float(Rect)>& draw) {
  constexpr float kLeastFadedHeight = 80;
  float& known_height = memory_.scroll[name].content_height;
  // A goal beyond the last picture's content waits until the new height is known.
  const std::optional<float> goal = memory_.scroll[name].goal;
  const Pane pane = scroll(name, area, known_height);
  const float height = draw(pane.inside);
  if (std::abs(height - std::exchange(known_height, height)) > 0.5F) {
    if (goal) scroll_to(name, *goal);
    redraw_in();
  }
  if (height - pane.offset > area.h + 1 && area.h > kLeastFadedHeight) fade_foot(area);
}

void Ui::reveal(const std::string& name, Rect area, float top, float height, float step) {
  const UiMemory::Scroll& state = memory_.scroll[name];
  const float margin = std::clamp((area.h - height) / 2, 0.F, tall::kHeading);
  const float offset =
      std::min(std::max(state.goal.value_or(state.offset), top + height + margin - area.h), top - margin);
  scroll_to(name, std::round(offset / step) * step);
}

void Ui::fade_foot(Rect area) {
  constexpr int kSteps = 7;
  for (int step = kSteps; step > 0; --step)
    canvas.box(area.cut_bottom(gap::kHair), theme.panel.faded(static_cast<float>(step) / kSteps));
}

void Ui::table(const std::string& name, Rect area, const TableShape& shape,
               const std::function<void(std::size_t, std::size_t, Rect)>& draw) {
  constexpr ImGuiTableFlags kFlags =
      ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit;
  const int columns = static_cast<int>(std::min(shape.columns, TableShape::kMostColumns)) + 1;
  const auto pixels = [&](float units) { return std::floor(units / canvas.pixel()); };
  const auto width_of = [&](int column) {
    return pixels(column == 0 ? shape.label_width : shape.column_width);
  };
  if (!canvas.visible(area)) return;
  memory_.scrollable.push_back(canvas.to_pixels(area));
  area.w += kPaneReach;
  const Touch bar = control({name + ".scroll"}, {area.right() - kPaneReach, area.y, kPaneReach, area.h});
  // ImGui takes a picture or two to fit a table's columns and scroll bars.
  const float extent = area.w + area.h + shape.column_width * static_cast<float>(columns + shape.rows);
  const bool is_new = std::exchange(memory_.scroll[name].content_height, extent) != extent;
  if (is_new || std::exchange(memory_.scroll[name].goal, {})) redraw_in();
  if (is_new) memory_.scroll[name].goal = 0;
  if (!ImGui::BeginTable(name.c_str(), columns, kFlags, place_next(canvas, area))) return;
  take_boxes(canvas, gap::kHair);
  if (bar.focused && memory_.focus_shown) {
    const auto way = [&](Key back, Key on) {
      return static_cast<float>(take_key(on)) - static_cast<float>(take_key(back));
    };
    ImGui::SetScrollX(ImGui::GetScrollX() + way(Key::Left, Key::Right) * width_of(1));
    ImGui::SetScrollY(ImGui::GetScrollY() + way(Key::Up, Key::Down) * 2 * pixels(shape.row_height));
  }
  ImGui::TableSetupScrollFreeze(1, 1);
  for (int column = 0; column < columns; ++column)
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, width_of(column));
  for (std::size_t row = 0; row <= shape.rows; ++row) {
    const float height = pixels(row == 0 ? shape.heading_height : shape.row_height);
    ImGui::TableNextRow(0, height);
    for (int column = 0; column < columns; ++column) {
      ImGui::TableSetColumnIndex(column);
      const ImVec2 corner = ImGui::GetCursorScreenPos();
      const ImRect seen = ImGui::GetCurrentWindow()->ClipRect;
      ImGui::Dummy({width_of(column), height});
      const auto clip =
          canvas.cropped(canvas.from_pixels(Rect{seen.Min.x, seen.Min.y, seen.GetWidth(), seen.GetHeight()}));
      if (const Rect cell = canvas.from_pixels(Rect{corner.x, corner.y, width_of(column), height});
          canvas.visible(cell))
        draw(row, column, cell);
    }
  }
  ImGui::EndTable();
}

}  // namespace warpwalk
