// NVTX's range that lasts as long as a scope.
#pragma once

#include <string>

#include "nvToolsExt.h"

namespace nvtx3 {
struct scoped_range {
  explicit scoped_range(const std::string& name) { nvtxRangePushA(name.c_str()); }
  scoped_range(const scoped_range&) = delete;
  ~scoped_range() { nvtxRangePop(); }
};
}  // namespace nvtx3
#define NVTX3_FUNC_RANGE() const nvtx3::scoped_range __ww_function_range(__func__)
