// Carries a request to page/compiler.js, which has a server or a worker compile it.
#pragma once

#include "app/web/bridge.h"

namespace warpwalk::web {

void take_compiled(const Message& message);

}  // namespace warpwalk::web
