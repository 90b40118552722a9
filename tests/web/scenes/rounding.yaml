# WebAssembly has no rounding modes, no fused multiply-add and another maths library.
language: cuda
code: |
  __global__ void edges(const float* in) {
    float x = in[threadIdx.x] / 7 + 1e-10f;
    double y = x / 3.0;
    printf("%a %a %a %a\n", __fadd_ru(x, 1e-10f), __fmul_rd(x, x), __fdiv_rz(1, x), fmaf(x, x, -x * x));
    printf("%a %a %a\n", __dadd_ru(y, 1e-30), __double2float_rd(y), __int2float_ru(0x7fffff81 - threadIdx.x));
    printf("%a %a %a %a %a\n", sinf(x), expf(x), logf(x), powf(x, 1.5f), rsqrtf(x));
    printf("%d %llu %08x\n", (int)(x * 1e20f), ~0ULL / (threadIdx.x + 1), __float_as_int((x - x) / (x - x)));
  }
grid: 1
block: 32
args:
  in: { count: 32, fill: { random: 100 } }
