// Metal's thread positions, barriers, SIMD-group functions and atomics.
#pragma once

#include "../../common/groups.h"

namespace __ww {
// Under dispatchThreads, the last threadgroup along each axis is smaller.
#define __WW_CUT_ALONG(special) ({ unsigned value; asm("mov.u32 %0, %%" special ";" : "=r"(value)); value; })
#define __WW_CUT(name) \
  __WW_DEVICE unsigned name(int axis) { return axis == 0 ? __WW_CUT_ALONG(#name ".x") : axis == 1 ? __WW_CUT_ALONG(#name ".y") : __WW_CUT_ALONG(#name ".z"); }
__WW_CUT(block_cut) __WW_CUT(grid_cut)
__WW_DEVICE unsigned own_size(int axis) { return block_size(axis) - block_cut(axis); }
__WW_DEVICE unsigned own_threads() { return own_size(0) * own_size(1) * own_size(2); }
__WW_DEVICE unsigned own_rank() { return (thread_in_block(2) * own_size(1) + thread_in_block(1)) * own_size(0) + thread_in_block(0); }
}  // namespace __ww

namespace __ww::attribute {

// The rewrite turns `T name [[attribute]]` into `T name = attribute::attribute<T>()`.
#define __WW_ATTRIBUTE(name, value) \
  template <class T> __WW_DEVICE auto name() { return build<__remove_cvref(T)>([](int axis) { return value; }); }
__WW_ATTRIBUTE(thread_position_in_grid, thread_in_grid(axis))
__WW_ATTRIBUTE(thread_position_in_threadgroup, thread_in_block(axis))
__WW_ATTRIBUTE(threadgroup_position_in_grid, block_in_grid(axis))
__WW_ATTRIBUTE(threads_per_grid, threads_in_grid(axis) - grid_cut(axis))
__WW_ATTRIBUTE(threads_per_threadgroup, own_size(axis))
__WW_ATTRIBUTE(dispatch_threads_per_threadgroup, block_size(axis))
__WW_ATTRIBUTE(threadgroups_per_grid, grid_size(axis))
__WW_ATTRIBUTE(thread_index_in_threadgroup, own_rank())
__WW_ATTRIBUTE(thread_index_in_simdgroup, lane())
__WW_ATTRIBUTE(simdgroup_index_in_threadgroup, own_rank() / __WW_WARP_WIDTH)
__WW_ATTRIBUTE(simdgroups_per_threadgroup, (own_threads() + __WW_WARP_WIDTH - 1) / __WW_WARP_WIDTH)
__WW_ATTRIBUTE(dispatch_simdgroups_per_threadgroup, block_warps())
__WW_ATTRIBUTE(threads_per_simdgroup, __WW_WARP_WIDTH)
__WW_ATTRIBUTE(thread_execution_width, __WW_WARP_WIDTH)
__WW_ATTRIBUTE(thread_index_in_quadgroup, lane() % 4)
__WW_ATTRIBUTE(quadgroup_index_in_threadgroup, own_rank() / 4)
__WW_ATTRIBUTE(quadgroups_per_threadgroup, (own_threads() + 3) / 4)

}  // namespace __ww::attribute

namespace metal {

enum class mem_flags { mem_none = 0, mem_device = 1, mem_threadgroup = 2, mem_texture = 4 };
__WW_DEVICE constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }
__WW_DEVICE void threadgroup_barrier(mem_flags flags) { __ww::block_barrier(int(flags) & 2, int(flags) & 5); }
__WW_DEVICE void simdgroup_barrier(mem_flags flags) { __ww::warp_barrier(int(flags) & 2, int(flags) & 5); }

#define __WW_ACROSS_LANES(name, how, Op) \
  template <class V> __WW_DEVICE V simd_##name(V v) { return __ww::each([](auto x) { return __ww::how<__ww::Op>(x); }, v); }
__WW_ACROSS_LANES(sum, reduce, Add) __WW_ACROSS_LANES(product, reduce, Multiply)
__WW_ACROSS_LANES(min, reduce, Min) __WW_ACROSS_LANES(max, reduce, Max)
__WW_ACROSS_LANES(and, reduce, And) __WW_ACROSS_LANES(or, reduce, Or) __WW_ACROSS_LANES(xor, reduce, Xor)
__WW_ACROSS_LANES(prefix_inclusive_sum, inclusive_scan, Add) __WW_ACROSS_LANES(prefix_inclusive_product, inclusive_scan, Multiply)
__WW_ACROSS_LANES(prefix_exclusive_sum, exclusive_scan, Add) __WW_ACROSS_LANES(prefix_exclusive_product, exclusive_scan, Multiply)

#define __WW_GROUP_SHUFFLE(name, mode, source, width)                                                   \
  template <class V> __WW_DEVICE V name(V v, ushort n) {                                                \
    return __ww::each([=](auto x) { return __ww::shuffle<__ww::Shuffle::mode>(0u, x, source, width); }, v); \
  }
#define __WW_GROUP_SHUFFLES(group, width)                                                               \
  __WW_GROUP_SHUFFLE(group##_broadcast, Index, n, width) __WW_GROUP_SHUFFLE(group##_shuffle, Index, n, width) \
  __WW_GROUP_SHUFFLE(group##_shuffle_up, Up, n, width) __WW_GROUP_SHUFFLE(group##_shuffle_down, Down, n, width) \
  __WW_GROUP_SHUFFLE(group##_shuffle_xor, Butterfly, n, width)                                          \
  __WW_GROUP_SHUFFLE(group##_shuffle_rotate_up, Index, (__ww::lane() - n) % width, width)               \
  __WW_GROUP_SHUFFLE(group##_shuffle_rotate_down, Index, (__ww::lane() + n) % width, width)
__WW_GROUP_SHUFFLES(simd, __WW_WARP_WIDTH)
__WW_GROUP_SHUFFLES(quad, 4)

// Only the active lanes of a quad take part.
#define __WW_ACROSS_QUAD(name, Op)                                                                      \
  template <class V> __WW_DEVICE V quad_##name(V v) {                                                   \
    return __ww::each([](auto x) {                                                                      \
      const uint own = __ww::lane();                                                                    \
      const __ww::Lanes active = __ww::active_lanes();                                                  \
      auto result = __ww::Op::identity<decltype(x)>();                                                  \
      __ww::repeat<4>([&](int i) {                                                                      \
        const uint source = own / 4 * 4 + i;                                                            \
        const bool takes_part = active >> source & 1;                                                   \
        const auto combined = __ww::Op::apply(result, __ww::from_lane(x, takes_part ? source : own));   \
        result = takes_part ? combined : result;                                                        \
      });                                                                                               \
      return result;                                                                                    \
    }, v);                                                                                              \
  }
__WW_ACROSS_QUAD(sum, Add) __WW_ACROSS_QUAD(product, Multiply) __WW_ACROSS_QUAD(min, Min) __WW_ACROSS_QUAD(max, Max)
__WW_ACROSS_QUAD(and, And) __WW_ACROSS_QUAD(or, Or) __WW_ACROSS_QUAD(xor, Xor)
template <class V> __WW_DEVICE V simd_broadcast_first(V v) { return simd_broadcast(v, __ww::first_active()); }

struct simd_vote {
  typedef ulong vote_t;
  __WW_MEMBER explicit simd_vote(vote_t lanes = 0) : lanes_(lanes) {}
  __WW_MEMBER explicit operator vote_t() const { return lanes_; }
  __WW_MEMBER bool any() const { return lanes_ != 0; }
  __WW_MEMBER bool all() const { return __ww::Lanes(~lanes_) << (__ww::kMaskBits - __WW_WARP_WIDTH) == 0; }

 private:
  vote_t lanes_;
};
__WW_DEVICE simd_vote simd_ballot(bool vote) { return simd_vote(__ww::ballot(0u, vote)); }
__WW_DEVICE simd_vote simd_active_threads_mask() { return simd_vote(__ww::active_lanes()); }
__WW_DEVICE bool simd_all(bool vote) { return __ww::all(0u, vote); }
__WW_DEVICE bool simd_any(bool vote) { return __ww::any(0u, vote); }
__WW_DEVICE bool simd_is_first() { return __ww::lane() == __ww::first_active(); }

enum memory_order { memory_order_relaxed };
template <class T> struct atomic { T __ww_value; };
typedef atomic<int> atomic_int;
typedef atomic<uint> atomic_uint;
typedef atomic<ulong> atomic_ulong;
typedef atomic<float> atomic_float;

#define __WW_ATOMIC(name, ...)                                                                           \
  template <class T> __WW_DEVICE T atomic_##name##_explicit(volatile atomic<T>* object, __ww::exactly<T> v, memory_order) { \
    T* p = (T*)object;                                                                                   \
    return __VA_ARGS__;                                                                                  \
  }
#define __WW_FETCH(name) __WW_ATOMIC(fetch_##name, __atomic_fetch_##name(p, v, __ATOMIC_SEQ_CST))
#define __WW_BITS(v) as_type<__ww::bits<sizeof(T)>>(v)
__WW_FETCH(add) __WW_FETCH(min) __WW_FETCH(max) __WW_FETCH(and) __WW_FETCH(or) __WW_FETCH(xor)
__WW_ATOMIC(fetch_sub, __atomic_fetch_add(p, -v, __ATOMIC_SEQ_CST))
__WW_ATOMIC(min, __atomic_fetch_min(p, v, __ATOMIC_SEQ_CST))
__WW_ATOMIC(max, __atomic_fetch_max(p, v, __ATOMIC_SEQ_CST))
__WW_ATOMIC(exchange, as_type<T>(__atomic_exchange_n((__ww::bits<sizeof(T)>*)p, __WW_BITS(v), __ATOMIC_SEQ_CST)))
// PTX's volatile accesses are its relaxed atomic ones.
template <class T> __WW_DEVICE T atomic_load_explicit(const volatile atomic<T>* object, memory_order) { return object->__ww_value; }
template <class T> __WW_DEVICE void atomic_store_explicit(volatile atomic<T>* object, __ww::exactly<T> v, memory_order) { object->__ww_value = v; }
template <class T>
__WW_DEVICE bool atomic_compare_exchange_weak_explicit(volatile atomic<T>* object, T* expected, __ww::exactly<T> v, memory_order, memory_order) {
  const auto wanted = __WW_BITS(*expected), found = __sync_val_compare_and_swap((__ww::bits<sizeof(T)>*)object, wanted, __WW_BITS(v));
  *expected = as_type<T>(found);
  return found == wanted;
}

}  // namespace metal
