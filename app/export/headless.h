// Drives a window that has no window and no worker thread, until there is a picture worth taking.
#pragma once

#include "app/main_window/main_window.h"

namespace warpwalk {

void open_on(AppState& state, const command::Open& request);  // Throws InputError.
void open_talk_on(AppState& state, const std::vector<std::string>& files, std::size_t step,
                  const Limits& limits);  // Likewise.
// One at which the state's view has something to tell.
void go_to_telling_moment(AppState& state);
// Lets the tutor arrive at its step. Throws InputError if that cannot be shown.
void settle_lesson(AppState& state);
void settle_talk(AppState& state);  // Likewise, for a state that has stopped animating.
// Draws until nothing more changes, as a window would.
Picture settled_picture(MainWindow& window, Viewport viewport);

}  // namespace warpwalk
