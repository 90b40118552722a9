// Lets a kernel check itself in any language. Each check sets bit 0 (held) or 1 (failed) in its line's element.
// V hides a value from the compiler, so that the interpreter does the work.

#if defined(__OPENCL_VERSION__)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CHECKS kernel void checks(global uint* lines, global int* scratch, int zero)
#define MARK(line, bit) atomic_or(&lines[line], bit)
#elif defined(__METAL_VERSION__)
#include <metal_stdlib>
using namespace metal;
#define CHECKS_WITH(...) kernel void checks(device atomic_uint* lines, device int* scratch, constant int& zero, __VA_ARGS__)
#define CHECKS CHECKS_WITH(uint t [[thread_index_in_threadgroup]])
#define MARK(line, bit) atomic_fetch_or_explicit(&lines[line], bit, memory_order_relaxed)
#else
#define CHECKS __global__ void checks(unsigned* lines, int* scratch, int zero)
#define MARK(line, bit) atomicOr(&lines[line], bit)
#endif

#define V(x) ((__typeof__(x))((x) - zero))
#define EXPECT(...) MARK(__LINE__, (__VA_ARGS__) ? 1u : 2u)
#define WITHIN(value, wanted, share) EXPECT(fabs((value) - (wanted)) <= (share) * fabs(wanted))
#define NEAR(value, wanted) WITHIN(value, wanted, 2e-6f)
