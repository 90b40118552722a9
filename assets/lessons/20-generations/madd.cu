__global__ void madd(float* out, float a,
                     float b, float c) {
  *out = a * b + c;
}
