// The runtime's API, with its typed forms in C++.
#pragma once
#define __CUDA_RUNTIME_H__

#include <limits.h>
#include <stdlib.h>

#include "cuda_runtime_api.h"

#ifdef __cplusplus
#include "warpwalk/runtime_templates.h"
#endif
#ifdef __CUDACC__
#include "warpwalk/child_launches.h"
#endif
