// `window.warpwalk.run`: a scene's text to the report that `warpwalk run --json` prints.
#pragma once

#include "app/web/bridge.h"

namespace warpwalk::web {

void start_report(const Message& message);

}  // namespace warpwalk::web
