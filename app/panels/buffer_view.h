// One buffer at full size, as a table, a heat map or an image.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

void draw_buffer(const PanelContext& panel, Rect area, const BufferData& data, BufferView view);

std::string buffer_title(const BufferData& data);  // Its name and its type.

}  // namespace warpwalk
