# An `mma` of each depth and width of factor, on registers that differ from lane to lane.
language: cuda
code: |
  __global__ void products(const unsigned* bytes, const unsigned* halves, const unsigned* floats, float* out) {
    const unsigned *b = bytes + 6 * threadIdx.x, *h = halves + 6 * threadIdx.x, *f = floats + 6 * threadIdx.x;
    float c0 = threadIdx.x, c1 = 1, c2 = 2, c3 = 3;
    int s0 = threadIdx.x, s1 = 1, s2 = 2, s3 = 3;
    unsigned h0 = h[4], h1 = h[5];
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(c0), "+f"(c1), "+f"(c2), "+f"(c3) : "r"(h[0]), "r"(h[1]), "r"(h[2]), "r"(h[3]), "r"(h[4]), "r"(h[5]));
    asm volatile("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3}, {%4}, {%0,%1};"
        : "+r"(h0), "+r"(h1) : "r"(h[0]), "r"(h[1]), "r"(h[2]));
    asm volatile("mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
        : "+f"(c0), "+f"(c1), "+f"(c2), "+f"(c3) : "r"(f[0]), "r"(f[1]), "r"(f[2]));
    asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+r"(s0), "+r"(s1), "+r"(s2), "+r"(s3) : "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]), "r"(b[4]), "r"(b[5]));
    out[threadIdx.x] = c0 + c1 + c2 + c3 + s0 + s1 + s2 + s3 + h0 + h1;
  }
preset: h100
grid: 1
block: 32
args:
  bytes: {type: i8, count: 768, fill: {random: 10, seed: 1}}
  halves: {type: f16, count: 384, fill: {random: 10, seed: 2}}
  floats: {type: f32, count: 192, fill: {random: 10, seed: 3}}
  out: {count: 32}
