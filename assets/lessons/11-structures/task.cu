struct Pixel {
  float red, green, blue, alpha;
};

__global__ void grey(float* out,
    const Pixel* in) {
  int i = blockIdx.x*blockDim.x + threadIdx.x;
  float sum = in[i].red + in[i].green
            + in[i].blue;
  out[i] = sum * in[i].alpha;
}
