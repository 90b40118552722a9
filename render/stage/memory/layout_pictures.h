// How data is laid out where that is the lesson: local memory's interleaving and a texture's footprint.
#pragma once

#include "render/stage/memory/access_context.h"

namespace warpwalk {

// Each stands between the lanes and the transactions.
void draw_interleaving(const AccessContext& context, Rect area);
void draw_texels(const AccessContext& context, Rect area);

}  // namespace warpwalk
