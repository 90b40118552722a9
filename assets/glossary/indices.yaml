format: 1
title: Index variables
sources: [cuda, amd, opencl, metal, vulkan, webgpu]
concepts:
  thread_index:
    name: Thread index in its block
    definition: >-
      A thread's position within its own block, from 0. Every block has a thread 0, so this alone does not
      pick out an element.
    nvidia: "`threadIdx.x`"
    amd: "`threadIdx.x`"
    apple: "`thread_position_in_threadgroup`"
    opencl: "`get_local_id(0)`"
    vulkan: "Vulkan: `gl_LocalInvocationID`; WebGPU: `local_invocation_id`"
    cpu: inner loop counter
    also: [tid]
    related: [block_index, global_index]
    show: {example: opening, view: lane}
  block_index:
    name: Block index
    definition: >-
      A block's position in the grid, from 0. It says which piece of the data the block owns, and nothing
      about when it runs.
    nvidia: "`blockIdx.x`"
    amd: "`blockIdx.x`"
    apple: "`threadgroup_position_in_grid`"
    opencl: "`get_group_id(0)`"
    vulkan: "Vulkan: `gl_WorkGroupID`; WebGPU: `workgroup_id`"
    cpu: outer loop counter
    also: [bid]
    related: [thread_index, global_index]
    show: {example: opening, view: lane}
  block_size:
    name: Block size
    definition: >-
      How many threads each block has along one dimension. A total that is not a multiple of the warp width
      leaves lanes empty in the last warp.
    nvidia: "`blockDim.x`"
    amd: "`blockDim.x`"
    apple: "`threads_per_threadgroup`"
    opencl: "`get_local_size(0)`"
    vulkan: "Vulkan: `gl_WorkGroupSize`; WebGPU: no built-in, reuse the constant"
    cpu: chunk size
    related: [thread_index, occupancy, warp_size]
    show: {example: opening, view: chip, part: sm}
  grid_size:
    name: Number of blocks
    definition: >-
      How many blocks the launch has along one dimension. It is usually the number of elements divided by the
      block size, rounded up.
    nvidia: "`gridDim.x`"
    amd: "`gridDim.x`"
    apple: "`threadgroups_per_grid`"
    opencl: "`get_num_groups(0)`"
    vulkan: "Vulkan: `gl_NumWorkGroups`; WebGPU: `num_workgroups`"
    cpu: number of chunks
    related: [block_index, launch_size]
    show: {example: opening, view: chip, part: dispatcher}
  global_index:
    name: Thread index in the grid
    definition: >-
      A thread's position among all the threads of the launch, and usually the element that it works on. The
      last block may run past the data, so compare it with the length first.
    nvidia: "`blockIdx.x * blockDim.x + threadIdx.x`"
    amd: as CUDA
    apple: "`thread_position_in_grid`"
    opencl: "`get_global_id(0)`"
    vulkan: "Vulkan: `gl_GlobalInvocationID`; WebGPU: `global_invocation_id`"
    cpu: the loop index
    also: [gid]
    related: [thread_index, block_index, global_size]
    show: {example: opening, view: lane}
  global_size:
    name: Threads in the grid
    definition: >-
      The number of threads in the launch along one dimension. A loop that steps by this much lets a small
      grid cover any amount of data.
    nvidia: "`gridDim.x * blockDim.x`"
    amd: as CUDA
    apple: "`threads_per_grid`"
    opencl: "`get_global_size(0)`"
    vulkan: "no built-in: multiply"
    cpu: the trip count
    also: [grid-stride loop]
    related: [global_index, grid_size]
    show: {example: opening, view: chip, part: dispatcher}
  flat_index:
    name: Flattened index in the block
    definition: >-
      A thread's number when its block is counted off with x changing fastest, then y, then z. Warps are
      formed in this order, which is why x should follow neighbouring addresses.
    nvidia: computed, or `thread_rank`
    amd: computed, or `thread_rank`
    apple: "`thread_index_in_threadgroup`"
    opencl: "`get_local_linear_id()`"
    vulkan: "Vulkan: `gl_LocalInvocationIndex`; WebGPU: `local_invocation_index`"
    cpu: a row-major offset
    related: [thread_index, warp_index, lane_index]
    show: {example: texture, view: lane}
  lane_index:
    name: Lane index
    definition: >-
      A thread's place in its warp. Shuffles and ballots use it to name lanes.
    nvidia: flattened index mod 32; `laneid` in PTX
    amd: "`__lane_id` (not confirmed)"
    apple: "`thread_index_in_simdgroup`"
    opencl: "`get_sub_group_local_id()`"
    vulkan: "Vulkan: `gl_SubgroupInvocationID`; WebGPU: `subgroup_invocation_id`"
    cpu: element number
    related: [lane, flat_index, shuffle]
    show: {example: opening, view: warp, part: lane}
  warp_index:
    name: Warp index in the block
    definition: >-
      Which warp of its block a thread belongs to. A branch on it never diverges.
    nvidia: flattened index / 32
    amd: flattened index / `warpSize`
    apple: "`simdgroup_index_in_threadgroup`"
    opencl: "`get_sub_group_id()`"
    vulkan: "Vulkan: `gl_SubgroupID`; WebGPU: `subgroup_id`"
    cpu: vector iteration number
    related: [warp, flat_index]
    show: {example: opening, view: multiprocessor, part: warp}
  warp_size:
    name: Warp width
    definition: >-
      The number of lanes in a warp: 32 on NVIDIA's and Apple's chips, and 32 or 64 on AMD's. Code that
      assumes 32 can silently lose half its data on 64.
    nvidia: "`warpSize`"
    amd: "`warpSize`"
    apple: "`threads_per_simdgroup`"
    opencl: "`get_max_sub_group_size()`"
    vulkan: "Vulkan: `gl_SubgroupSize`; WebGPU: `subgroup_size`"
    cpu: vector length
    related: [warp, shuffle_down]
    show: {example: opening, view: warp, preset: hd7970}
  global_offset:
    name: Offset added to all indices
    definition: >-
      A number added to every thread's global index, so that a launch can begin partway through the data.
      Where it is missing, pass the offset as an argument.
    nvidia: no equivalent
    amd: no equivalent
    apple: no equivalent
    opencl: "`get_global_offset(0)`"
    vulkan: "Vulkan: `vkCmdDispatchBase`; WebGPU: no equivalent"
    cpu: the loop's start value
    related: [global_index]
