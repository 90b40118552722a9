// The layers of a neural network, and a step of clustering.

// A block of 128 threads for each row.
__global__ void layer_norm(float* out, const float* in, const float* gain, const float* bias, int width) {
  __shared__ float sums[4], squares[4];
  in += blockIdx.x * width, out += blockIdx.x * width;
  float sum = 0, square = 0;
  for (int i = threadIdx.x; i < width; i += blockDim.x) sum += in[i], square += in[i] * in[i];
  for (int gap = 16; gap > 0; gap /= 2)
    sum += __shfl_xor_sync(~0u, sum, gap), square += __shfl_xor_sync(~0u, square, gap);
  if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum, squares[threadIdx.x / 32] = square;
  __syncthreads();
  float mean = (sums[0] + sums[1] + sums[2] + sums[3]) / width;
  float scale = rsqrtf((squares[0] + squares[1] + squares[2] + squares[3]) / width - mean * mean + 1e-5f);
  for (int i = threadIdx.x; i < width; i += blockDim.x) out[i] = (in[i] - mean) * scale * gain[i] + bias[i];
}

// A thread for each pixel of each output map.
__global__ void convolution_layer(float* out, const float* in, const float* weights, int channels, int side, int k) {
  int inner = side - k + 1, tiles = inner / 16, map = blockIdx.x, image = blockIdx.z;
  int y = blockIdx.y / tiles * 16 + threadIdx.y, x = blockIdx.y % tiles * 16 + threadIdx.x;
  float sum = 0;
  for (int c = 0; c < channels; ++c)
    for (int p = 0; p < k; ++p)
      for (int q = 0; q < k; ++q)
        sum += in[((image * channels + c) * side + y + p) * side + x + q] * weights[((map * channels + c) * k + p) * k + q];
  out[((image * gridDim.x + map) * inner + y) * inner + x] = sum;
}

__global__ void max_pool(float* out, const float* in, int side, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, half = side / 2;
  if (i >= count) return;
  int x = i % half, y = i / half % half, map = i / (half * half);
  const float* corner = in + (map * side + 2 * y) * side + 2 * x;
  out[i] = fmaxf(fmaxf(corner[0], corner[1]), fmaxf(corner[side], corner[side + 1]));
}

__global__ void adam_step(float* weights, float* first, float* second, const float* gradients, float rate, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float g = gradients[i], m = 0.9f * first[i] + 0.1f * g, v = 0.999f * second[i] + 0.001f * g * g;
  first[i] = m, second[i] = v;
  weights[i] -= rate * m / (sqrtf(v) + 1e-8f);
}

// The sums of each of 32 clusters' points, gathered first in shared memory.
__global__ void cluster_sums(float* sums, int* sizes, const float2* points, const int* labels, int n) {
  __shared__ float xs[32], ys[32];
  __shared__ int counts[32];
  int t = threadIdx.x;
  if (t < 32) xs[t] = ys[t] = 0, counts[t] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x) {
    int label = labels[i];
    atomicAdd(&xs[label], points[i].x), atomicAdd(&ys[label], points[i].y), atomicAdd(&counts[label], 1);
  }
  __syncthreads();
  if (t < 32) atomicAdd(&sums[2 * t], xs[t]), atomicAdd(&sums[2 * t + 1], ys[t]), atomicAdd(&sizes[t], counts[t]);
}
