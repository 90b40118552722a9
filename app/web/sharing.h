// What leaves the page: links, embed code and exported files.
#pragma once

#include "app/main_window/main_window.h"
#include "render/gl/painter.h"

namespace warpwalk::web {

// These throw InputError. `address` is the page's own, without a query or a fragment.
void share(AppState& state, action::AskBrowser asked, const std::string& address);
void export_picture(MainWindow& window, Painter& painter, Viewport viewport, const std::string& file);
void export_talk(const AppState& state, const std::string& file);  // It may throw NotYet too.

}  // namespace warpwalk::web
