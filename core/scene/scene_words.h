// The words of the scene format, in the order of the enumerations that they spell.
#pragma once

#include <string>
#include <vector>

namespace warpwalk::scene_words {

using Words = std::vector<std::string>;

inline Words edges() { return {"clamp", "wrap", "mirror", "border"}; }
inline Words steps() {
  return {"allocate", "copy_in", "set", "launch", "copy_out", "record", "wait", "read", "free"};
}

}  // namespace warpwalk::scene_words
