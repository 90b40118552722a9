// Selecting and marking cells of a buffer, in whichever way it is drawn.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

enum class AccessMark : std::uint8_t { Filled, Outlined };

// Marks the selected warp's last access, the watchpoints and the selected cell.
void draw_cell_marks(const PanelContext& panel, const BufferData& data,
                     const std::function<Rect(std::uint64_t index)>& place_of, AccessMark mark);
// Its value, and links to watch it and to find its writer. Takes its room from `area`, if a cell is selected.
void draw_selected_cell(const PanelContext& panel, Rect& area, const std::string& name);

void select_cell(const PanelContext& panel, const BufferData& data, std::uint64_t index);  // Or unselects it.
std::string cell_sentence(const Frame& frame, const BufferData& data, std::uint64_t index);  // "in[3] = 1.5"

}  // namespace warpwalk
