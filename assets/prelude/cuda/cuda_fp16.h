// CUDA's `half` and `half2`.
#pragma once

#include <warpwalk/small_floats.h>

__WW_SMALL_FLOAT(__half, __half2, _Float16, half, ".f16")
typedef __half half;
typedef __half2 half2;
