format: 1
title: Algorithms
sources: [editorial]
concepts:
  map:
    name: Map
    definition: >-
      Each result comes from one input, in the same place. No thread needs another, so it is the simplest
      pattern to run in parallel.
    nvidia: map, element-wise kernel
    amd: map, element-wise kernel
    apple: map, element-wise kernel
    opencl: map, element-wise kernel
    vulkan: map, element-wise kernel
    cpu: a plain loop
    also: [elementwise, pointwise]
    related: [gather, fusion, grid_stride_loop]
    show: {example: grid-stride, view: data, steps: 2}
  gather:
    name: Gather
    definition: >-
      A thread works out where to read, and writes to a place of its own. Any number of threads may read one
      element, so a gather needs no care.
    nvidia: gather
    amd: gather
    apple: gather
    opencl: gather
    vulkan: gather
    cpu: an indexed load
    related: [scatter, map, sparse_matrix]
    show: {example: sparse, view: data, steps: 4}
  scatter:
    name: Scatter
    definition: >-
      A thread works out where to write. Two threads may choose the same place, so a scatter often needs
      atomics.
    nvidia: scatter
    amd: scatter
    apple: scatter
    opencl: scatter
    vulkan: scatter
    cpu: an indexed store
    related: [gather, histogram, atomic]
    show: {example: histogram, view: data, steps: 3}
  grid_stride_loop:
    name: Grid-stride loop
    definition: >-
      Each thread starts at its own index and goes up by the number of threads in the grid. It is right for
      any launch, and neighbouring threads keep to neighbouring elements.
    nvidia: grid-stride loop
    amd: grid-stride loop
    apple: grid-stride loop
    opencl: grid-stride loop
    vulkan: grid-stride loop
    cpu: a loop dealt out among cores
    related: [coarsening, coalescing, grid]
    show: {example: grid-stride, view: data, steps: 3}
  coarsening:
    name: Coarsening
    definition: >-
      Each thread is given several results instead of one. Work that they have in common is then done once, at
      the price of fewer threads and more registers.
    nvidia: thread coarsening
    amd: thread coarsening
    apple: thread coarsening
    opencl: thread coarsening
    vulkan: thread coarsening
    cpu: unrolling, chunking
    also: [work per thread]
    related: [grid_stride_loop, register_tile, occupancy]
    show: {example: grid-stride, view: data, steps: 3}
  tile:
    name: Tile
    definition: >-
      A small piece of an array, which a block copies into shared memory. It pays when its numbers are used
      several times, or in another order.
    nvidia: tile
    amd: tile
    apple: tile
    opencl: tile
    vulkan: tile
    cpu: a cache block
    also: [tiling, blocking]
    related: [halo, register_tile, shared_memory]
    show: {example: tiles, view: data, steps: 4}
  register_tile:
    name: Register tile
    definition: >-
      A thread keeps a small patch of results in its registers. Each number that it loads then serves a whole
      row or column of the patch.
    nvidia: register tile, thread tile
    amd: register tile, thread tile
    apple: register tile, thread tile
    opencl: register tile, thread tile
    vulkan: register tile, thread tile
    cpu: a micro-kernel
    also: [register blocking]
    related: [tile, coarsening, registers]
    show: {example: patches, view: data, steps: 6}
  double_buffering:
    name: Double buffering
    definition: >-
      There are two tiles, and one is filled while the other is used. The wait for memory then passes during
      the arithmetic.
    nvidia: double buffering, pipelining
    amd: double buffering, pipelining
    apple: double buffering, pipelining
    opencl: double buffering, pipelining
    vulkan: double buffering, pipelining
    cpu: prefetching
    also: [ping-pong]
    related: [tile, async_copy, latency_hiding]
    show: {example: prefetch, view: data, steps: 3}
  stencil:
    name: Stencil
    definition: >-
      Each result comes from a fixed pattern of neighbours, such as the elements on either side. Blurs and
      simulations of heat are stencils.
    nvidia: stencil
    amd: stencil
    apple: stencil
    opencl: stencil
    vulkan: stencil
    cpu: a stencil
    related: [halo, convolution, tile]
    show: {example: stencil, view: data, steps: 4}
  convolution:
    name: Convolution
    definition: >-
      A stencil that multiplies each neighbour by a weight, and adds them up. The same weights slide over the
      whole array.
    nvidia: convolution
    amd: convolution
    apple: convolution
    opencl: convolution
    vulkan: convolution
    cpu: a filter
    related: [stencil, halo, constant_memory]
    show: {example: stencil, view: data, steps: 4}
  halo:
    name: Halo
    definition: >-
      The rim of elements that a block reads around its own tile, and that other blocks own. The larger the
      tile, the smaller the halo's share.
    nvidia: halo
    amd: halo
    apple: halo
    opencl: halo
    vulkan: halo
    cpu: ghost cells
    also: [apron, ghost zone]
    related: [stencil, tile]
    show: {example: stencil, view: data, steps: 4}
  reduction:
    name: Reduction
    definition: >-
      Many numbers are combined into one, such as their sum or their maximum. A tree of pairs does it in a few
      levels.
    nvidia: reduction
    amd: reduction
    apple: reduction
    opencl: reduction
    vulkan: reduction
    cpu: "a fold, `std::reduce`"
    also: [reduce]
    related: [scan, warp_sum, atomic]
    show: {example: reduction, view: data, steps: 3}
  scan:
    name: Scan
    definition: >-
      It keeps every running total of an array. An inclusive scan counts each element in its own total, and an
      exclusive one stops just before it.
    nvidia: scan, prefix sum
    amd: scan, prefix sum
    apple: scan, prefix sum
    opencl: scan, prefix sum
    vulkan: scan, prefix sum
    cpu: "`std::inclusive_scan`"
    also: [cumulative sum]
    related: [reduction, compaction, work_and_depth]
    show: {example: scan, view: data, steps: 8}
  work_and_depth:
    name: Work and depth
    definition: >-
      Work is the number of operations in an algorithm, and depth is the longest chain of them that must run
      in turn. A parallel algorithm often does more work to have less depth.
    nvidia: work and depth
    amd: work and depth
    apple: work and depth
    opencl: work and depth
    vulkan: work and depth
    cpu: operations, and the critical path
    also: [span, work efficiency]
    related: [scan, reduction]
    show: {example: scan, view: data, steps: 8}
  compaction:
    name: Compaction
    definition: >-
      The elements that pass a test are packed together, with no gaps. A scan of the test's results gives each
      its new place.
    nvidia: stream compaction
    amd: stream compaction
    apple: stream compaction
    opencl: stream compaction
    vulkan: stream compaction
    cpu: "`std::copy_if`"
    related: [scan, scatter]
    show: {example: scan, view: data, steps: 8}
  histogram:
    name: Histogram
    definition: >-
      It counts how often each value occurs, in an array of bins. The data chooses the bin, so threads may
      collide.
    nvidia: histogram
    amd: histogram
    apple: histogram
    opencl: histogram
    vulkan: histogram
    cpu: a table of counts
    also: [bin]
    related: [privatisation, scatter, atomic]
    show: {example: histogram, view: data, steps: 3}
  privatisation:
    name: Privatisation
    definition: >-
      Each block or thread updates a copy of its own, and the copies are combined at the end. That turns one
      long queue for an atomic into many short ones.
    nvidia: privatisation
    amd: privatisation
    apple: privatisation
    opencl: privatisation
    vulkan: privatisation
    cpu: a copy for each thread
    also: [privatization]
    related: [histogram, atomic, shared_memory]
    show: {example: histogram, view: data, steps: 3}
  sparse_matrix:
    name: Sparse matrix
    definition: >-
      A matrix that is mostly zeros, of which only the other numbers are stored. In the CSR layout they lie
      row after row, with the column of each and the start of each row.
    nvidia: sparse matrix
    amd: sparse matrix
    apple: sparse matrix
    opencl: sparse matrix
    vulkan: sparse matrix
    cpu: a sparse matrix
    also: [CSR, compressed sparse row, SpMV]
    related: [gather, divergence]
    show: {example: sparse, view: data, steps: 4}
  fusion:
    name: Fusion
    definition: >-
      Several kernels are joined into one. What passed between them through global memory then stays in
      registers.
    nvidia: kernel fusion
    amd: kernel fusion
    apple: kernel fusion
    opencl: kernel fusion
    vulkan: kernel fusion
    cpu: loop fusion
    also: [fused kernel]
    related: [softmax, bandwidth, launch]
    show: {example: softmax, view: data, steps: 1}
  softmax:
    name: Softmax
    definition: >-
      It turns a row of scores into shares that add up to 1, in proportion to their exponentials. The largest
      score is subtracted first, so that none overflows.
    nvidia: softmax
    amd: softmax
    apple: softmax
    opencl: softmax
    vulkan: softmax
    cpu: softmax
    related: [fusion, reduction]
    show: {example: softmax, view: data, steps: 1}
