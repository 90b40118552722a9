struct Star {
  char kind;
  float x;
  char lit;
  float y;
};

__global__ void look(int* out,
    const Star* stars) {
  int i = threadIdx.x;
  out[i] = stars[i].lit;
  if (i == 0) out[4] = sizeof(Star);
}
