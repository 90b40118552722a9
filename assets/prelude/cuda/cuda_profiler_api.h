// Everything but the runtime's API is already in the prelude.
#include <cuda_runtime_api.h>
