__constant__ int price[16];

// A bill for each of 64 customers.
__global__ void bill(int* out,
    const int* bought) {
  int t = threadIdx.x;
  int sum = 0;
  for (int k = 0; k < 16; k++) {
    // Avoid crowding one price.
    int item = (t + k) % 16;
    sum += price[item] * bought[item*64 + t];
  }
  out[t] = sum;
}
