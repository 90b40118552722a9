# Words that mean different things to different vendors.
format: 1
false_friends:
  - words: [local memory, local]
    meanings:
      - text: In OpenCL, and in AMD's LDS, it is a block's fast on-chip memory.
        see: shared_memory
      - text: In CUDA it is a thread's slow overflow in DRAM.
        see: local_memory
    advice: What OpenCL calls local, CUDA calls shared. What CUDA calls local, OpenCL calls private.
  - words: [shared]
    meanings:
      - text: In CUDA, HIP and GLSL, the threads of a block share it.
        see: shared_memory
      - text: In Metal's storage modes and OpenCL's virtual memory, the CPU and the GPU share it.
        see: managed_memory
    advice: Find out who does the sharing.
  - words: [private]
    meanings:
      - text: In OpenCL, WGSL and AMD's manuals it belongs to one thread.
        see: registers
      - text: In Metal it belongs to the whole GPU, and is hidden from the CPU.
        see: private_allocation
    advice: Metal's word for one thread's own data is `thread`.
  - words: [core]
    meanings:
      - text: NVIDIA's CUDA core is a single lane.
        see: alu
      - text: Apple's GPU core is a whole multiprocessor with 128 lanes.
        see: multiprocessor
      - text: A tensor or matrix core is a unit for matrices.
        see: matrix_unit
    advice: Ten of Apple's cores hold as many lanes as 1,280 of NVIDIA's.
  - words: [processor, stream processor, streaming processor]
    meanings:
      - text: A stream or streaming processor is one lane.
        see: alu
      - text: A streaming multiprocessor, or a workgroup processor, holds many lanes.
        see: multiprocessor
    advice: Neither has anything to do with a CUDA stream, which is a queue of work.
  - words: [compute unit]
    meanings:
      - text: To AMD it is a piece of hardware with 64 lanes.
        see: multiprocessor
      - text: "To OpenCL it is whatever the driver counts: an SM, a CPU thread or a pair of AMD's."
    advice: OpenCL may report half as many as the box of an RDNA card does.
  - words: [execution unit]
    meanings:
      - text: Intel's, and in older descriptions Apple's, is a small group of lanes.
        see: simd_unit
      - text: Some writers mean a single lane.
        see: alu
    advice: Count the lanes before comparing two cards.
  - words: [thread]
    meanings:
      - text: On a GPU it is one lane's run of the kernel.
        see: thread
      - text: On a CPU it is a separately scheduled stream of instructions, which on a GPU is a warp.
        see: warp
    advice: A GPU thread does not own a core.
  - words: [wavefront, wave]
    meanings:
      - text: To AMD and Direct3D it is a warp.
        see: warp
      - text: To NVIDIA's profiler a wavefront is one pass through the L1 or shared memory.
        see: pass
      - text: To the same profiler a wave is as many blocks as fill the GPU.
        see: wave
    advice: The meaning depends on whose tool prints it.
  - words: [SIMD]
    meanings:
      - text: AMD's SIMD is a row of lanes in hardware.
        see: simd_unit
      - text: Metal's SIMD-group is a group of threads.
        see: warp
    advice: Many groups take turns on one unit.
  - words: [global]
    meanings:
      - text: In CUDA, `__global__` marks a kernel.
        see: kernel
      - text: In OpenCL, `__global` marks a pointer into global memory.
        see: global_memory
    advice: OpenCL marks a kernel with `__kernel`.
  - words: [device]
    meanings:
      - text: Usually it is the GPU.
        see: gpu
      - text: In CUDA, `__device__` marks a function or variable on the GPU.
        see: device_function
      - text: In Metal, `device` marks global memory.
        see: global_memory
      - text: In Vulkan and WebGPU it is a context.
        see: context
    advice: Look at what the word is attached to.
  - words: [grid size]
    meanings:
      - text: CUDA, HIP, Vulkan and WebGPU count blocks.
        see: grid_size
      - text: OpenCL and Metal's `dispatchThreads` count threads.
        see: global_size
    advice: Multiply by the block size to go from the first to the second.
  - words: [unified memory]
    meanings:
      - text: In CUDA it is one pointer over two memories, with pages copied as needed.
        see: managed_memory
      - text: On Apple's chips it is one physical memory.
        see: device_memory
    advice: CUDA still copies, out of sight. Apple has nothing to copy.
  - words: [managed]
    meanings:
      - text: CUDA moves managed memory for you.
        see: managed_memory
      - text: Metal's managed storage is two copies that you must keep in step.
    advice: Only in CUDA is the managing done for you.
  - words: [constant, uniform]
    meanings:
      - text: Constant memory and uniform buffers cannot change during a kernel.
        see: constant_memory
      - text: A uniform value is the same in every lane.
        see: uniform_value
    advice: Constant memory can still be rewritten between launches.
  - words: [L1]
    meanings:
      - text: On most chips it is the cache inside a multiprocessor.
        see: l1_cache
      - text: On RDNA it is shared by several, and the inner one is L0.
        see: middle_cache
    advice: Match caches by where they sit.
  - words: [scalar]
    meanings:
      - text: To AMD it means once for the whole warp.
        see: scalar_unit
      - text: NVIDIA's early scalar processor was one lane.
        see: alu
    advice: An ordinary CUDA register is a vector register to AMD.
  - words: [barrier]
    meanings:
      - text: In a kernel, the threads of a block wait for each other.
        see: barrier
      - text: Vulkan's pipeline barrier puts commands in order.
        see: order_kernels
      - text: GLSL's `memoryBarrier` is only a fence.
        see: device_fence
    advice: Ask whether anyone waits.
  - words: [fence]
    meanings:
      - text: In a kernel it puts memory accesses in order.
        see: device_fence
      - text: In Vulkan it tells the host that work is done.
        see: event
    advice: CUDA would call Vulkan's an event.
  - words: [finish]
    meanings:
      - text: "`clFinish` waits for one queue."
        see: wait_for_queue
      - text: "`clFlush` sends the work and does not wait."
        see: flush
      - text: "`cudaDeviceSynchronize` waits for all queues."
        see: wait_for_device
    advice: A program with one queue can treat the two waits as the same.
  - words: [cluster]
    meanings:
      - text: In hardware it is a group of multiprocessors.
        see: cluster
      - text: In CUDA it is a group of blocks.
        see: block_cluster
    advice: The second is placed on the first.
  - words: [occupancy]
    meanings:
      - text: It counts the warps that are present.
        see: occupancy
      - text: It is often mistaken for how busy the lanes are.
        see: issue
    advice: A few warps with independent work can keep a chip fully busy.
  - words: [Tesla]
    meanings:
      - text: It is NVIDIA's architecture of 2006 to 2009.
      - text: It is also a brand of cards for computing.
    advice: A Tesla C2050 belongs to the brand, and its architecture is Fermi.
  - words: [kernel]
    meanings:
      - text: Here it is a function that runs on the GPU.
        see: kernel
      - text: Elsewhere it is the heart of an operating system, or the weights of a convolution.
    advice: They share only the name.
