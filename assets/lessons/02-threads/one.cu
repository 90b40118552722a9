// One thread visits every item.
__global__ void add_one(int* data, int n) {
  for (int i = 0; i < n; i++)
    data[i] = data[i] + 1;
}
