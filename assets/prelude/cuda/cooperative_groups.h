// CUDA's cooperative groups: blocks, tiles, coalesced groups, and reductions and scans over them.
#pragma once

#include "../common/groups.h"

namespace cooperative_groups {

// A block, or some lanes of one warp.
class thread_group {
 public:
  __WW_MEMBER thread_group(unsigned rank, unsigned size, __ww::Lanes lanes) : rank_(rank), size_(size), lanes_(lanes) {}
  __WW_MEMBER unsigned thread_rank() const { return rank_; }
  __WW_MEMBER unsigned size() const { return size_; }
  __WW_MEMBER unsigned num_threads() const { return size_; }
  __WW_MEMBER void sync() const { lanes_ == 0 ? __syncthreads() : __syncwarp(lanes_); }

 protected:
  unsigned rank_, size_;
  __ww::Lanes lanes_;  // None for a block.
};

class thread_block : public thread_group {
 public:
  __WW_MEMBER thread_block() : thread_group(__ww::thread_rank(), __ww::block_threads(), 0) {}
  __WW_DEVICE void sync() { __syncthreads(); }
  __WW_DEVICE dim3 group_index() { return blockIdx; }
  __WW_DEVICE dim3 thread_index() { return threadIdx; }
  __WW_DEVICE dim3 group_dim() { return blockDim; }
  __WW_DEVICE dim3 dim_threads() { return blockDim; }
};
__WW_DEVICE thread_block this_thread_block() { return {}; }
// Older cards need this room for tiles of several warps. Here such tiles have their own.
template <unsigned MostThreads = 1024> struct block_tile_memory {};
template <unsigned MostThreads> __WW_DEVICE thread_block this_thread_block(block_tile_memory<MostThreads>&) { return {}; }

#define __WW_CLUSTER_VALUE(special) ({ unsigned value; asm("mov.u32 %0, %%" special ";" : "=r"(value)); value; })
#define __WW_CLUSTER_PLACE(special) dim3(__WW_CLUSTER_VALUE(special ".x"), __WW_CLUSTER_VALUE(special ".y"), __WW_CLUSTER_VALUE(special ".z"))

struct cluster_group {
  struct arrival_token {};
  __WW_DEVICE arrival_token barrier_arrive() { asm volatile("barrier.cluster.arrive;" : : : "memory"); return {}; }
  __WW_DEVICE void barrier_wait(arrival_token&& = {}) { asm volatile("barrier.cluster.wait;" : : : "memory"); }
  __WW_DEVICE void sync() { barrier_wait(barrier_arrive()); }
  __WW_DEVICE unsigned block_rank() { return __WW_CLUSTER_VALUE("cluster_ctarank"); }
  __WW_DEVICE unsigned num_blocks() { return __WW_CLUSTER_VALUE("cluster_nctarank"); }
  __WW_DEVICE dim3 block_index() { return __WW_CLUSTER_PLACE("cluster_ctaid"); }
  __WW_DEVICE dim3 dim_blocks() { return __WW_CLUSTER_PLACE("cluster_nctaid"); }
  __WW_DEVICE dim3 dim_threads() { return dim3(dim_blocks().x * blockDim.x, dim_blocks().y * blockDim.y, dim_blocks().z * blockDim.z); }
  __WW_DEVICE unsigned thread_rank() { return block_rank() * __ww::block_threads() + __ww::thread_rank(); }
  __WW_DEVICE unsigned num_threads() { return num_blocks() * __ww::block_threads(); }
  __WW_DEVICE unsigned size() { return num_threads(); }
  template <class T> __WW_DEVICE T* map_shared_rank(T* p, int rank) {
    asm("mapa.u64 %0, %0, %1;" : "+l"(p) : "r"(rank));
    return p;
  }
  __WW_DEVICE unsigned query_shared_rank(const void* p) {
    unsigned rank;
    asm("getctarank.u64 %0, %1;" : "=r"(rank) : "l"(p));
    return rank;
  }
};
__WW_DEVICE cluster_group this_cluster() { return {}; }

// The count of a grid's barrier, and a word that the runtime sets for a launch that is not cooperative.
__WW_MEMBER unsigned* __ww_grid_words() {
  static __device__ unsigned words[2];
  return words;
}

struct grid_group {
  __WW_DEVICE dim3 cluster_index() { return __WW_CLUSTER_PLACE("clusterid"); }
  __WW_DEVICE dim3 dim_clusters() { return __WW_CLUSTER_PLACE("nclusterid"); }
  __WW_DEVICE unsigned long long num_clusters() { return 1ull * dim_clusters().x * dim_clusters().y * dim_clusters().z; }
  __WW_DEVICE unsigned long long cluster_rank() { return (1ull * cluster_index().z * dim_clusters().y + cluster_index().y) * dim_clusters().x + cluster_index().x; }
  __WW_DEVICE unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  __WW_DEVICE unsigned long long block_rank() { return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
  __WW_DEVICE unsigned long long num_threads() { return num_blocks() * __ww::block_threads(); }
  __WW_DEVICE unsigned long long size() { return num_threads(); }
  __WW_DEVICE unsigned long long thread_rank() { return block_rank() * __ww::block_threads() + __ww::thread_rank(); }
  __WW_DEVICE dim3 block_index() { return blockIdx; }
  __WW_DEVICE dim3 dim_blocks() { return gridDim; }
  __WW_DEVICE dim3 group_dim() { return gridDim; }
  __WW_DEVICE bool is_valid() { return ((volatile unsigned*)__ww_grid_words())[1] == 0; }
  // Each block's first thread adds to the count. Together they add 2^31, so its top bit flips when all have come.
  __WW_DEVICE void sync() {
    __syncthreads();
    if (__ww::thread_rank() == 0) {
      if (!is_valid()) __assertfail("grid.sync() is in a launch by cudaLaunchCooperativeKernel", "", 0, "", 1);
      __threadfence();
      const unsigned before = atomicAdd(__ww_grid_words(), block_rank() == 0 ? 0x80000000u - unsigned(num_blocks() - 1) : 1u);
      while (int(before ^ atomicOr(__ww_grid_words(), 0u)) >= 0) {}
      __threadfence();
    }
    __syncthreads();
  }
};
__WW_DEVICE grid_group this_grid() { return {}; }

// 32 lanes of a 64-wide warp need a 64-bit mask, since 0xffffffff in 32 bits means the whole warp.
__WW_DEVICE __ww::Lanes __lanes_of_tile(unsigned size) {
  return ~__ww::Lanes(0) >> (__ww::kMaskBits - size) << (size == warpSize ? 0 : __ww::lane() & ~(size - 1));
}

class __lane_group : public thread_group {
 public:
  using thread_group::thread_group;
  __WW_MEMBER void sync() const { __syncwarp(lanes_); }
  __WW_MEMBER __ww::Lanes __lanes() const { return lanes_; }
  __WW_MEMBER int any(int vote) const { return __any_sync(lanes_, vote); }
  __WW_MEMBER int all(int vote) const { return __all_sync(lanes_, vote); }
};

template <unsigned Size, class Parent = void, bool SpansWarps = (Size > warpSize)> class thread_block_tile : public __lane_group {
  static_assert(Size > 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");

 public:
  __WW_MEMBER thread_block_tile(unsigned parent_rank, unsigned parent_size)
      : __lane_group(parent_rank % Size, Size, __lanes_of_tile(Size)), index_(parent_rank / Size), tiles_((parent_size + Size - 1) / Size) {}
  template <class Other> __WW_MEMBER thread_block_tile(const thread_block_tile<Size, Other>& tile)
      : thread_block_tile(tile.meta_group_rank() * Size + tile.thread_rank(), tile.meta_group_size() * Size) {}
  __WW_DEVICE constexpr unsigned size() { return Size; }
  __WW_DEVICE constexpr unsigned num_threads() { return Size; }
  __WW_MEMBER unsigned meta_group_rank() const { return index_; }
  __WW_MEMBER unsigned meta_group_size() const { return tiles_; }
  template <class T> __WW_MEMBER T shfl(T v, int rank) const { return __shfl_sync(lanes_, v, rank, Size); }
  template <class T> __WW_MEMBER T shfl_up(T v, int gap) const { return __shfl_up_sync(lanes_, v, gap, Size); }
  template <class T> __WW_MEMBER T shfl_down(T v, int gap) const { return __shfl_down_sync(lanes_, v, gap, Size); }
  template <class T> __WW_MEMBER T shfl_xor(T v, int bits) const { return __shfl_xor_sync(lanes_, v, bits, Size); }
  __WW_MEMBER __ww::Lanes ballot(int vote) const { return within(__ballot_sync(lanes_, vote)); }
  template <class T> __WW_MEMBER __ww::Lanes match_any(T v) const { return within(__match_any_sync(lanes_, v)); }

 private:
  __WW_MEMBER __ww::Lanes within(__ww::Lanes lanes) const { return (lanes & lanes_) >> __ww::scalar::ctz(lanes_); }
  unsigned index_, tiles_;
};
// A tile of several warps meets at one of the block's numbered barriers: 15 for the first tile, and so on down to 0.
template <unsigned Size, class Parent> class thread_block_tile<Size, Parent, true> {
 public:
  __WW_MEMBER thread_block_tile(unsigned parent_rank, unsigned parent_size) : index_(parent_rank / Size), tiles_(parent_size / Size) {}
  template <class Other> __WW_MEMBER thread_block_tile(const thread_block_tile<Size, Other>& tile) : index_(tile.meta_group_rank()), tiles_(tile.meta_group_size()) {}
  __WW_DEVICE constexpr unsigned size() { return Size; }
  __WW_DEVICE constexpr unsigned num_threads() { return Size; }
  __WW_DEVICE unsigned thread_rank() { return __ww::thread_rank() % Size; }
  __WW_MEMBER unsigned meta_group_rank() const { return index_; }
  __WW_MEMBER unsigned meta_group_size() const { return tiles_; }
  __WW_DEVICE void sync() { asm volatile("bar.sync %0, %1;" : : "r"(15 - __ww::thread_rank() / Size), "n"(Size) : "memory"); }

 private:
  unsigned index_, tiles_;
};
template <unsigned Size, class Parent> __WW_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return {parent.thread_rank(), parent.size()};
}
__WW_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return {parent.thread_rank() % size, size, __lanes_of_tile(size)};
}
__WW_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

class coalesced_group : public __lane_group {
 public:
  __WW_MEMBER explicit coalesced_group(__ww::Lanes lanes)
      : __lane_group(__ww::scalar::popcount(lanes & __ww::lanes_below()), __ww::scalar::popcount(lanes), lanes) {}
  template <class T> __WW_MEMBER T shfl(T v, unsigned rank) const { return __shfl_sync(lanes_, v, lane_of(rank % size_)); }
  template <class T> __WW_MEMBER T shfl_up(T v, unsigned gap) const { return shfl(v, gap <= rank_ ? rank_ - gap : rank_); }
  template <class T> __WW_MEMBER T shfl_down(T v, unsigned gap) const { return shfl(v, rank_ + gap < size_ ? rank_ + gap : rank_); }
  __WW_MEMBER __ww::Lanes ballot(int vote) const { return packed(__ballot_sync(lanes_, vote)); }

 private:
  // A binary search without branches, so that the lanes stay together.
  __WW_MEMBER unsigned lane_of(unsigned rank) const {
    unsigned lane = 0;
    __ww::repeat<warpSize == 64 ? 6 : 5>([&](int round) {
      const unsigned step = warpSize / 2 >> round;
      lane += step * (__ww::scalar::popcount(lanes_ & ((__ww::Lanes(1) << (lane + step)) - 1)) <= rank);
    });
    return lane;
  }
  __WW_MEMBER __ww::Lanes packed(__ww::Lanes lanes) const {
    __ww::Lanes result = 0;
    for (unsigned rank = 0; rank < size_; ++rank) result |= (lanes >> lane_of(rank) & 1) << rank;
    return result;
  }
};
__WW_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__ww::active_lanes()); }
template <class Group, class Label> __WW_DEVICE coalesced_group labeled_partition(const Group& group, Label label) {
  return coalesced_group(__match_any_sync(group.__lanes(), label));
}
template <class Group> __WW_DEVICE coalesced_group binary_partition(const Group& group, bool side) {
  const __ww::Lanes ayes = __ballot_sync(group.__lanes(), side) & group.__lanes();
  return coalesced_group(side ? ayes : group.__lanes() & ~ayes);
}

template <class Group> __WW_DEVICE void sync(const Group& group) { group.sync(); }
template <class Group> __WW_DEVICE auto thread_rank(const Group& group) { return group.thread_rank(); }
template <class Group> __WW_DEVICE auto group_size(const Group& group) { return group.size(); }

#define __WW_GROUP_OPERATION(name, result) \
  template <class T> struct name { __WW_MEMBER T operator()(T a, T b) const { return result; } };
__WW_GROUP_OPERATION(plus, a + b) __WW_GROUP_OPERATION(less, b < a ? b : a) __WW_GROUP_OPERATION(greater, a < b ? b : a)
__WW_GROUP_OPERATION(bit_and, a & b) __WW_GROUP_OPERATION(bit_or, a | b) __WW_GROUP_OPERATION(bit_xor, a ^ b)

template <class Group, class T, class Op = plus<T>> __WW_DEVICE T inclusive_scan(const Group& group, T v, Op op = {}) {
  for (unsigned gap = 1; gap < group.size(); gap *= 2) {
    const T combined = op(group.shfl_up(v, gap), v);
    if (group.thread_rank() >= gap) v = combined;
  }
  return v;
}
template <class Group, class T, class Op = plus<T>> __WW_DEVICE T exclusive_scan(const Group& group, T v, Op op = {}) {
  const T before = group.shfl_up(inclusive_scan(group, v, op), 1);
  return group.thread_rank() == 0 ? T() : before;
}
template <unsigned Size, class Parent, class T, class Op> __WW_DEVICE T reduce(const thread_block_tile<Size, Parent>& tile, T v, Op op) {
  if constexpr (Size <= warpSize) {
    for (unsigned gap = Size / 2; gap > 0; gap /= 2) v = op(v, tile.shfl_xor(v, gap));
  } else {
    __shared__ T of_warp[1024 / warpSize];
    v = reduce(tiled_partition<warpSize>(tile), v, op);
    if (__ww::lane() == 0) of_warp[__ww::warp_rank()] = v;
    tile.sync();
    const T* own = of_warp + __ww::thread_rank() / Size * (Size / warpSize);
    v = own[0];
    for (unsigned warp = 1; warp < Size / warpSize; ++warp) v = op(v, own[warp]);
    tile.sync();
  }
  return v;
}
template <class T, class Op> __WW_DEVICE T reduce(const coalesced_group& group, T v, Op op) {
  return group.shfl(inclusive_scan(group, v, op), group.size() - 1);
}

}  // namespace cooperative_groups
