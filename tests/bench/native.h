// The loops of kernels.cl, compiled for this computer: the limit for any simulator.
#pragma once

namespace warpwalk::bench {

// Each makes its input, runs on one core, and returns the sum of its output.
double native_matmul();
double native_reduce();
double native_collatz();

}  // namespace warpwalk::bench
