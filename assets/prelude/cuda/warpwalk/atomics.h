// CUDA's atomic functions. The model has one coherent memory, so the _block and _system forms are the same.
#pragma once

#define __WW_ATOMIC(name, T, body)                              \
  __WW_DEVICE T name(T* p, T v) { return body; }                \
  __WW_DEVICE T name##_block(T* p, T v) { return body; }        \
  __WW_DEVICE T name##_system(T* p, T v) { return body; }
#define __WW_COMPARE_AND_SWAP(name, T) \
  __WW_DEVICE T name(T* p, T expected, T v) { return __sync_val_compare_and_swap(p, expected, v); }
#define __WW_WHOLE_ATOMICS(T)                                                  \
  __WW_ATOMIC(atomicAdd, T, __atomic_fetch_add(p, v, __ATOMIC_SEQ_CST))        \
  __WW_ATOMIC(atomicSub, T, __atomic_fetch_add(p, -v, __ATOMIC_SEQ_CST))       \
  __WW_ATOMIC(atomicMin, T, __atomic_fetch_min(p, v, __ATOMIC_SEQ_CST))        \
  __WW_ATOMIC(atomicMax, T, __atomic_fetch_max(p, v, __ATOMIC_SEQ_CST))        \
  __WW_ATOMIC(atomicAnd, T, __atomic_fetch_and(p, v, __ATOMIC_SEQ_CST))        \
  __WW_ATOMIC(atomicOr, T, __atomic_fetch_or(p, v, __ATOMIC_SEQ_CST))          \
  __WW_ATOMIC(atomicXor, T, __atomic_fetch_xor(p, v, __ATOMIC_SEQ_CST))        \
  __WW_ATOMIC(atomicExch, T, __atomic_exchange_n(p, v, __ATOMIC_SEQ_CST))      \
  __WW_COMPARE_AND_SWAP(atomicCAS, T) __WW_COMPARE_AND_SWAP(atomicCAS_block, T) __WW_COMPARE_AND_SWAP(atomicCAS_system, T)
__WW_WHOLE_ATOMICS(int)
__WW_WHOLE_ATOMICS(unsigned)
__WW_WHOLE_ATOMICS(long long)
__WW_WHOLE_ATOMICS(unsigned long long)
__WW_ATOMIC(atomicAdd, float, __nvvm_atom_add_gen_f(p, v))
__WW_ATOMIC(atomicExch, float, __int_as_float(atomicExch((int*)p, __float_as_int(v))))
__WW_ATOMIC(atomicInc, unsigned, __nvvm_atom_inc_gen_ui(p, v))
__WW_ATOMIC(atomicDec, unsigned, __nvvm_atom_dec_gen_ui(p, v))

// A template gives way to the version that older programs define for themselves.
template <class = void> __WW_DEVICE double atomicAdd(double* p, double v) { return __atomic_fetch_add(p, v, __ATOMIC_SEQ_CST); }
__WW_DEVICE double atomicAdd_block(double* p, double v) { return atomicAdd(p, v); }
__WW_DEVICE double atomicAdd_system(double* p, double v) { return atomicAdd(p, v); }

__WW_DEVICE unsigned short atomicCAS(unsigned short* p, unsigned short expected, unsigned short v) {
  unsigned short old;
  asm volatile("atom.cas.b16 %0, [%1], %2, %3;" : "=h"(old) : "l"(p), "h"(expected), "h"(v) : "memory");
  return old;
}
