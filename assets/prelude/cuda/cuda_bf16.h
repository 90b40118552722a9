// CUDA's `nv_bfloat16` and `nv_bfloat162`.
#pragma once

#include <warpwalk/small_floats.h>

__WW_SMALL_FLOAT(__nv_bfloat16, __nv_bfloat162, __bf16, bfloat16, ".bf16")
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
