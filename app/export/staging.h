// Brings a desk with no thread to a moment that is worth a picture.
#pragma once

#include "app/desk/desk.h"

namespace warpwalk {

void open_on(Desk& desk, const command::Open& request);  // Throws InputError.
// One at which the desk's view has something to tell.
void go_to_telling_moment(Desk& desk);
// Lets the tutor arrive at its step. Throws InputError if that cannot be shown.
void settle_lesson(Desk& desk);

}  // namespace warpwalk
