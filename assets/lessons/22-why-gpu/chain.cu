__global__ void chain(int* x, int n) {
  for (int i = 1; i < n; i++) {
    int last = x[i - 1];
    x[i] = last % 2 ? 3 * last + 1 : last / 2;
  }
}
