// Whichever dialog the state has open.
#pragma once

#include "app/main_window/file_chooser.h"

namespace warpwalk {

// `chooser` lasts for as long as a dialog that asks for a file.
void draw_dialog(const PanelContext& panel, std::optional<FileChooser>& chooser);

}  // namespace warpwalk
