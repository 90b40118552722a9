// The wires of the Owners picture, from what one thread reads to what it writes.
#pragma once

#include "render/stage/data/owners_layout.h"

namespace warpwalk {

// They keep to the gaps between cells and between sheets, and so cross no number and no label.
void draw_owners_wires(const DataContext& data, const std::vector<OwnersSheet>& sheets);

}  // namespace warpwalk
