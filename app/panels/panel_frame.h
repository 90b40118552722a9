// A panel of the list, on its ground and under its title.
#pragma once

#include "app/panels/panel_list.h"

namespace warpwalk {

const PanelEntry* find_panel(std::string_view key);  // Null for an unknown one.

enum class Closable : std::uint8_t { No, Yes };
void draw_panel(const PanelContext& panel, const PanelEntry& entry, Rect area, Closable closable);
void open_or_close(const PanelContext& panel, const PanelEntry& entry, bool open);

}  // namespace warpwalk
