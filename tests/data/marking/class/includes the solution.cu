#include "../solution.cu"
