// Accesses that take turns: lanes at the banks of shared memory, and atomics at their addresses.
#pragma once

#include "render/stage/memory/access_context.h"

namespace warpwalk {

void draw_banks(const AccessContext& context, Rect area);
void draw_atomic_queues(const AccessContext& context, Rect area);

}  // namespace warpwalk
