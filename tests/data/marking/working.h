__device__ void fold(int* s, int t, int d) { s[t] += s[t + d]; }
