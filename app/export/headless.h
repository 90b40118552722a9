// Drives a workbench that has no window and no worker thread, until there is a picture worth taking.
#pragma once

#include "app/workbench/workbench.h"

namespace warpwalk {

void open_on(Desk& desk, const command::Open& request);  // Throws InputError.
// One at which the desk's view has something to tell.
void go_to_telling_moment(Desk& desk);
// Lets the tutor arrive at its step. Throws InputError if that cannot be shown.
void settle_lesson(Desk& desk);
// Draws until nothing more changes, as a window would.
Picture settled_picture(Workbench& workbench, Viewport viewport);

}  // namespace warpwalk
