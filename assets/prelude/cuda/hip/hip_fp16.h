// HIP's name for the header below.
#include <cuda_fp16.h>
