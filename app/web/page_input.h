// Feeds the events of page/input.js to an InputQueue.
#pragma once

#include "app/main_window/input_queue.h"
#include "app/web/bridge.h"

namespace warpwalk::web {

void take_event(const Message& event, InputQueue& queue);

}  // namespace warpwalk::web
