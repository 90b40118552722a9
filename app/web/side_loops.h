// SideLoops on the browser's one thread. page/turns.js gives each its turns, on a stack of its own.
#pragma once

namespace warpwalk::web {

void poke_all_loops();  // Something that threw NotYet has its answer.

}  // namespace warpwalk::web
