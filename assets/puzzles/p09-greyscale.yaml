format: 2
title: Greyscale
summary: Three bytes in, one byte out.
knobs: {w: [4], h: [3]}
scenes:
  puzzle:
    language: cuda
    code: |
      typedef unsigned char byte;
      __global__ void grey(byte* out, const byte* rgb,
                           int w, int h) {
        // Your code goes here.
      }
    grid: [$(ceil(w / 8)), $(ceil(h / 4))]
    block: [8, 4]
    args:
      out: {count: $(w * h), columns: $(w)}
      rgb: {count: $(3 * w * h), columns: $(3 * w), fill: {random: 256}}
      w: $(w)
      h: $(h)
task:
  title: Greyscale
  text: |
    `rgb` is a picture of `h` rows of `w` pixels. Each pixel is three neighbouring bytes: red, green and blue.

    Give each pixel of `out` the mean of its three, rounded down. Blocks of 8 × 4 threads cover the picture.
  hints:
    - Work out `x` and `y` from the block and the thread, and guard both.
    - Pixel number `y * w + x` starts three times that far into `rgb`.
    - Add the three in an `int`. A `byte` holds no more than 255.
  solution:
    text: >-
      The thread owns one pixel of the result, and finds its three inputs from that.
    code: |
      typedef unsigned char byte;
      __global__ void grey(byte* out, const byte* rgb,
                           int w, int h) {
        int x = blockIdx.x*blockDim.x + threadIdx.x;
        int y = blockIdx.y*blockDim.y + threadIdx.y;
        if (x < w && y < h) {
          const byte* p = rgb + 3 * (y * w + x);
          out[y * w + x] = (p[0] + p[1] + p[2]) / 3;
        }
      }
  results: [out]
  at_most: {figure: warp_instructions, limit: 70, label: Instructions given to warps}
  cases: [{w: 1, h: 1}, {w: 8, h: 4}, {w: 19, h: 6}]
  wrong:
    - {change: {"(p[0] + p[1] + p[2]) / 3": "p[0] / 3 + p[1] / 3 + p[2] / 3"}, fails: wrong_value}
    - {change: {"(p[0] + p[1] + p[2]) / 3": "byte(p[0] + p[1] + p[2]) / 3"}, fails: wrong_value}
    - {change: {"3 * (y * w + x)": "y * w + 3 * x"}, fails: wrong_value}
