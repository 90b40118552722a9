__global__ void grey(float* out,
    const float4* in) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  float4 pixel = in[i];
  float sum = pixel.x + pixel.y + pixel.z;
  out[i] = sum * pixel.w;
}
