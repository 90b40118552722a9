// What nvcc provides before the first line of a .cu file. Serves device and host builds alike.
// __WW_WHOLE_PROGRAM adds the C library and the runtime's API; __WW_WARP_WIDTH is a power of two from 4 to 64.
#pragma once
#pragma clang system_header

#ifndef __WW_WARP_WIDTH
#define __WW_WARP_WIDTH 32
#endif

#include <warpwalk/language.h>
// The order matters: the device's overloads must be declared before the standard library's.
#include <warpwalk/math.h>

#include <warpwalk/intrinsics.h>

#include <warpwalk/atomics.h>
#include <warpwalk/surfaces.h>
#include <warpwalk/textures.h>
#include <warpwalk/warp.h>

#ifdef __WW_WHOLE_PROGRAM
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>

#include <cuda_runtime.h>
#endif
