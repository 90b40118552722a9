// What the compiler says of the source, for the editors to underline and mend.
#pragma once

#include "app/panels/panel_context.h"

namespace warpwalk {

// None while the text has changed since it was compiled, for their places would be wrong.
std::vector<Complaint> complaints_of(const AppState& state);

// A link at the right of `row`, if one of them has a fix.
void offer_fix(const PanelContext& panel, Rect& row, std::span<const Complaint> complaints);

}  // namespace warpwalk
