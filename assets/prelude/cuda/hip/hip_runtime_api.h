// HIP's name for the header below.
#include <hip/hip_runtime.h>
