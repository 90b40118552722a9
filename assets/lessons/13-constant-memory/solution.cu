__constant__ int price[16];

// A bill for each of 64 customers.
__global__ void bill(int* out,
    const int* bought) {
  int t = threadIdx.x;
  int sum = 0;
  for (int item = 0; item < 16; item++)
    sum += price[item] * bought[item*64 + t];
  out[t] = sum;
}
