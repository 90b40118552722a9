// The starts of scenes that several tests complete.
#pragma once

#include <string>
#include <vector>

namespace warpwalk {

using Numbers = std::vector<double>;

inline const std::string kScenes = "tests/data/scenes/";
inline const std::string kKernels = "source: " + kScenes + "kernels.cu\ndefines: {SCALE: 1}\n";
inline const std::string kTwice = kKernels + "kernel: twice\ngrid: 1\nblock: 4\n";

}  // namespace warpwalk
