// Its lines are numbered past the end of the source that includes it.
#line 90
__device__ int doubled(int value) { return value * 2; }
