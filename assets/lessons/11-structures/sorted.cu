struct Star {
  float x;
  float y;
  char kind;
  char lit;
};

__global__ void look(int* out,
    const Star* stars) {
  int i = threadIdx.x;
  out[i] = stars[i].lit;
  if (i == 0) out[4] = sizeof(Star);
}
