// What this header declares is in the one below.
#include <cuda_runtime.h>
